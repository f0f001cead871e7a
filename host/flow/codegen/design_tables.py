"""Generates the C tables that tell the firmware its design: engines, curves and microcode."""

from math import ceil
from urllib.parse import quote

from litepair.gateware.bus.layout import signature
from litepair.gateware.engine.isa import InstructionTable
from litepair.host.algebra.curve import Curve, PairingCurve, TateCurve
from litepair.host.algebra.curves import CURVES
from litepair.host.algebra.finite_field import PrimeField, encoded_bytes
from litepair.host.algebra.supersingular import EtaCurve
from litepair.host.algorithms.curves.confirmations import CONFIRMER
from litepair.host.algorithms.curves.sums import MAX_TERMS, sum_words
from litepair.host.algorithms.eta.programs import PIPELINE_STEP
from litepair.host.algorithms.formulas import find_formula
from litepair.host.algorithms.pairing.programs import MAX_BATCH
from litepair.host.algorithms.pairing.splitting import JOIN, part_name
from litepair.host.algorithms.protected.blinding import blinding_of
from litepair.host.algorithms.protected.defences import Defence, protects_multiples
from litepair.host.algorithms.protected.programs import PROTECTED
from litepair.host.algorithms.workloads import WORKLOADS, Sample
from litepair.host.compiler.image import operand_words
from litepair.host.compiler.scrub import SCRUB_ENTRY, scrub_image
from litepair.host.design import Design, Trial
from litepair.host.discovery import discover
from litepair.host.errors import CompileError
from litepair.host.flow.codegen.c_source import NOTICE, header, string_literal
from litepair.host.flow.codegen.contents import Contents
from litepair.host.flow.codegen.extension import TABLES
from litepair.host.flow.codegen.program_layout import laid_out
from litepair.host.flow.codegen.table_store import (
    TableStore,
    absent_program,
    initialiser,
    optional_text,
    spellings_of,
)
from litepair.host.flow.microcode import Installed, compiled
from litepair.host.flow.progress import note, step
from litepair.host.flow.samples import entry_sample_of, sample_of
from litepair.host.operations.catalogue import PROTOCOLS
from litepair.host.operations.entries import built_in_programs
from litepair.host.operations.recorder import Transcript

discover("litepair.host.flow.codegen.*_table")
discover("litepair.host.studies.*.firmware")


def _gt_words(curve: Curve) -> int:
    return 12 if isinstance(curve, PairingCurve) else 4 if isinstance(curve, TateCurve) else 0


class DesignTables:
    """The texts of litepair_design.h and litepair_design.c."""

    def __init__(self, design: Design, contents: Contents, build_id: str) -> None:
        self._design, self._build_id = design, build_id
        self._curves: list[Curve] = [x for x in design.all_curves if not isinstance(x, EtaCurve)]
        self._contents = contents
        programs = [built_in_programs(curve) for curve in self._curves]
        self._program_names = list(dict.fromkeys(name for each in programs for name in each))
        self._bare = {name: workload.program for name, workload in WORKLOADS.items()}
        self._bare |= {trial.name: trial.name for trial in design.trials()}
        self._program_names += dict.fromkeys(trial.name for trial in design.trials())
        entries = [each.entries for by_name in programs for each in by_name.values()]
        self._entry_names = list(dict.fromkeys(name for each in entries for name in each))
        self._parts = max(engine.engines for engine in design.engine)
        self._entry_names.append(PIPELINE_STEP)
        if self._parts > 1:
            self._entry_names += JOIN, *map(part_name, range(self._parts))
        self._store = TableStore(self._entry_names)
        self._engine_rows = [self._engine_row(index) for index in range(len(design.specs))]
        self._known_answers: list[str] = []
        self._tested: set[tuple[Curve, str]] = set()
        self._curve_rows = [self._curve_row(index) for index in range(len(self._curves))]
        in_order = sorted(TABLES, key=lambda table: table.declaration)
        self._tables = [table(contents, self._store) for table in in_order]

        self._benchmarks = [
            initialiser({"name": string_literal(name), "program": f"LP_PROGRAM_{x.upper()}"})
            for name, x in self._bare.items()
        ]
        self._samples: list[str] = []
        self._sample_bytes = 1
        with step("Working out the protocols' known answers"):
            held = [each for operation in PROTOCOLS for each in self._add_protocol(operation)]
        # `selftest` takes the first sample that runs each program, so short ones come first.
        for each in sorted(held, key=lambda each: len(each[-1].jobs)):
            self._add_sample(*each)
        self._test_the_rest()
        self._benchmarks += (row for table in self._tables for row in table.benchmarks())
        self._commands = self._contents.working_commands()
        if idle := [name for name in design.profile.commands or () if name not in self._commands]:
            note(f"Left out: {', '.join(idle)}, which no engine runs on the profile's curves")

    def header(self) -> str:
        """Return the macros: names' indices, and the sizes of the driver's buffers."""
        job_words = max(self._store.job_words, *(x.operand_words for x in self._design.specs))
        return header(
            {
                "LP_DESIGN_NAME": string_literal(quote(self._design.name, safe="")),
                "LP_PROFILE_NAME": string_literal(quote(self._design.profile.name, safe="")),
                "LP_ENGINE_COUNT": len(self._design.specs),
                "LP_CURVE_COUNT": len(self._curves),
                "LP_PROGRAM_COUNT": len(self._program_names),
                **{f"LP_{x.upper()}": f"(&lp_curves[{i}])" for i, x in enumerate(CURVES)},
                **{f"LP_PROGRAM_{x.upper()}": i for i, x in enumerate(self._program_names)},
                **{f"LP_ENTRY_{x.upper()}": i for i, x in enumerate(self._entry_names)},
                "LP_COMMAND_LIST": f'"{",".join(self._commands) or "-"}"',
                "LP_MAX_FIELD_BYTES": max(encoded_bytes(curve.field) for curve in self._curves),
                "LP_MAX_JOB_WORDS": job_words,
                "LP_MAX_OUTPUT_WORDS": self._store.output_words,
                "LP_MAX_PARTS": self._parts,
                **{key: x for table in self._tables for key, x in table.definitions().items()},
                "LP_MAX_BATCH": MAX_BATCH,
                "LP_MAX_TERMS": max(MAX_TERMS.values()),
                "LP_MAX_SUM_WORDS": max(sum_words(*each) for each in MAX_TERMS.items()),
                "LP_MAX_SAMPLE_BYTES": self._sample_bytes,
                "LP_BENCH_OPERATIONS": ", ".join(self._benchmarks),
            }
        )

    def source(self) -> str:
        """Return the tables that litepair/design.h declares."""
        tables = {
            "lp_engine lp_engines[LP_ENGINE_COUNT]": self._engine_rows,
            "lp_curve lp_curves[LP_CURVE_COUNT]": self._curve_rows,
            **{table.declaration: [*table.rows, "{0}"] for table in self._tables},
            "lp_known_answer lp_known_answers[]": [*self._known_answers, "{0}"],
            "lp_page lp_pages[]": self._store.pages,
            "lp_sample lp_samples[]": [*self._samples, "{0}"],
        }
        parts = [NOTICE, '#include "litepair/design.h"\n#include "litepair_soc.h"']
        parts.append(f"const char lp_build_id[] = {string_literal(self._build_id)};")
        parts += self._store.definitions
        left_out = ", ".join(
            len(self._program_names) * [absent_program("the profile leaves out this curve")]
        )
        parts.append(
            f"static const lp_program left_out_programs[] __attribute__((unused)) = {{{left_out}}};"
        )
        for declaration, rows in tables.items():
            parts.append(
                "\n    ".join([f"const {declaration} = {{", *(f"{x}," for x in rows)]) + "\n};"
            )
        return "\n\n".join(parts) + "\n"

    def _engine_row(self, index: int) -> str:
        spec = self._design.specs[index]
        scrub = scrub_image(spec)
        operands = operand_words(spec, scrub.constants)
        fields = {
            "base": f"LP_ENGINE{index}_BASE",
            "signature": f"{signature(spec):#x}u",
            "registers": spec.registers,
            "operand_words": spec.operand_words,
            "instruction_halves": InstructionTable(spec).word_halves,
            "scrub": self._store.entry(scrub, scrub.entries[SCRUB_ENTRY]),
            "scrub_code": self._store.array("uint32_t", "scrub_code", scrub.code_words()),
            "scrub_operands": self._store.array("uint32_t", "scrub_operands", operands),
        }
        return initialiser(fields)

    def _curve_row(self, index: int) -> str:
        curve = self._curves[index]
        is_tried = any(trial.curve == curve.name for trial in self._design.trials())
        is_left_out = not (self._design.profile.has_curve(curve) or is_tried)
        twist = curve.twist_coordinates if isinstance(curve, PairingCurve | TateCurve) else []
        fields = {
            "name": string_literal(curve.name),
            "spellings": spellings_of(curve),
            "absence": optional_text(self._contents.curve_absence(curve)),
            "field_bytes": encoded_bytes(curve.field),
            "gt_words": _gt_words(curve),
            "order_bytes": ceil(curve.order.bit_length() / 8),
            "order": self._store.words(curve, "order", [curve.order]),
            "order_words": self._store.limbs(curve, "order_words", [curve.order]),
            "order_bits": curve.order.bit_length(),
            "cofactor": self._store.words(curve, "cofactor", [curve.cofactor]),
            "cofactor_bits": curve.cofactor.bit_length(),
            "modulus": self._store.words(curve, "modulus", [curve.field.size])
            if isinstance(curve.field, PrimeField)
            else "NULL",
            "half_modulus": self._store.words(curve, "half", [curve.field.size // 2])
            if twist
            else "NULL",
            "generators": self._store.words(curve, "generators", [*curve.generator, *twist]),
            "blinding": "NULL" if is_left_out else self._blinding(curve),
            "masks_signatures": int(Defence.MASKING in self._design.defences_for(curve)),
            "is_left_out": int(is_left_out),
            "programs": "left_out_programs" if is_left_out else self._programs_table(index),
        }
        return initialiser(fields)

    def _blinding(self, curve: Curve) -> str:
        if not protects_multiples(defences := self._design.defences_for(curve)):
            return "NULL"
        blinding = blinding_of(curve, defences)
        numbers = [x for modulus in blinding.moduli for x in (modulus, blinding.offset(modulus))]
        sizes = ("random_bits", "scale_bits", "mask_bits", "rounds", "low_swaps", "high_swaps")
        fields = {name: getattr(blinding, name) for name in sizes}
        fields["moduli"] = self._store.limbs(curve, "moduli", numbers)
        return f"&(const lp_blinding){initialiser(fields)}"

    def _programs_table(self, index: int) -> str:
        curve = self._curves[index]
        held = {name: self._contents.program(curve, name) for name in self._program_names}
        held |= laid_out({name: x for name, x in held.items() if isinstance(x, Installed)})
        programs = ", ".join(self._program(index, *each) for each in held.items())
        return f"(const lp_program[]){{{programs}}}"

    def _program(self, curve_index: int, name: str, installed: Installed | str) -> str:
        curve = self._curves[curve_index]
        for trial in self._design.trials():
            if (trial.name, trial.curve) == (name, curve.name):
                return self._trial(curve_index, trial)
        if isinstance(installed, str):
            return absent_program(installed)
        for operation, workload in WORKLOADS.items():
            if workload.program == name:
                sample = sample_of(operation, curve)
                self._add_known_answer(curve_index, operation, name, workload.entry, sample)
        return self._store.curve_program(installed, curve)

    def _trial(self, curve_index: int, trial: Trial) -> str:
        curve, workload = self._curves[curve_index], WORKLOADS[trial.operation]
        formula = find_formula(
            trial.operation, curve, coordinates=trial.coordinates, method=trial.method
        )
        try:
            image = compiled(curve, formula.program(curve), self._design.specs[0])
        except CompileError as problem:
            return absent_program(str(problem))
        for seed in trial.seeds if image.entries[workload.entry].variable_time else trial.seeds[:1]:
            sample = sample_of(trial.operation, curve, seed)
            recoded = Sample(formula.recode(sample.inputs), sample.outputs)
            self._add_known_answer(curve_index, trial.name, trial.name, workload.entry, recoded)
        return self._store.curve_program(Installed(0, image), curve)

    def _add_known_answer(
        self, curve_index: int, operation: str, program: str, entry: str, sample: Sample
    ) -> None:
        curve = self._curves[curve_index]
        fields = {
            "operation": string_literal(operation),
            "curve": f"&lp_curves[{curve_index}]",
            "program": f"LP_PROGRAM_{program.upper()}",
            "entry": f"LP_ENTRY_{entry.upper()}",
            "inputs": self._store.words(curve, f"{operation}_inputs", sample.inputs),
            "outputs": self._store.words(curve, f"{operation}_outputs", sample.outputs),
        }
        self._known_answers.append(initialiser(fields))
        self._tested.add((curve, program))

    def _test_the_rest(self) -> None:
        """Give `selftest` a known answer for each program that no sample runs."""
        for index, curve in enumerate(self._curves):
            for name in built_in_programs(curve):
                held = self._contents.program(curve, name)
                is_tested = (curve, name) in self._tested or name in CONFIRMER.values()
                if isinstance(held, Installed) and not is_tested:
                    entry = "multiply" if name in PROTECTED.values() else [*held.image.entries][-1]
                    defences = self._design.defences_for(curve)
                    sample = entry_sample_of(curve, name, entry, held.image.form, defences)
                    self._add_known_answer(index, f"{name}_{entry}", name, entry, sample)

    def _add_protocol(self, operation: str) -> list[tuple[str, Curve, Transcript]]:
        """Add its row for `bench`, and return the samples that this firmware can run."""
        samples = self._contents.samples(operation)
        held = {curve: each for curve, each in samples.items() if isinstance(each, Transcript)}
        reasons = [each for each in samples.values() if isinstance(each, str)]
        names = ", ".join(curve.name for curve in held)
        absence = f"this firmware has {operation} on {names} only" if held else reasons[0]
        curves = ", ".join(f"&lp_curves[{self._curves.index(curve)}]" for curve in samples)
        fields = {
            "name": string_literal(operation),
            "absence": string_literal(absence),
            "curves": f"(const lp_curve *const[]){{{curves}, NULL}}",
        }
        self._benchmarks.append(initialiser(fields))
        return [(operation, curve, transcript) for curve, transcript in held.items()]

    def _add_sample(self, operation: str, curve: Curve, transcript: Transcript) -> None:
        line, answer = transcript.line, bytes.fromhex(transcript.answer)
        # A `confirm` entry runs a known answer of its own at every use.
        programs = {(curve, job.program) for job in transcript.jobs if job.entry != "confirm"}
        fields = {
            "operation": string_literal(operation),
            "curve": f"&lp_curves[{self._curves.index(curve)}]",
            "line": string_literal(line),
            "answer": self._store.array("uint8_t", f"{operation}_answer", answer),
            "answer_length": len(answer),
            "is_in_selftest": int(not programs <= self._tested),
        }
        self._samples.append(initialiser(fields))
        self._tested |= programs
        self._sample_bytes = max(self._sample_bytes, len(line) // 2 + 2 * len(line.split()))

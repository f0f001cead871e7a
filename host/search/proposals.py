"""Finds promising candidates: Optuna proposes them, and the compiler and the model judge."""

from collections.abc import Callable, Iterable, Sequence
from math import log
from typing import Any

import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution

from litepair.host.search.goal import Goal, Standing
from litepair.host.search.model import Model
from litepair.host.search.scheduled import Schedule
from litepair.host.search.space import Choices, Space
from litepair.host.search.workload import Candidate

# Gives None for a candidate that is too small for its programs.
Compile = Callable[[Sequence[Candidate]], list[Schedule | None]]

# The optimiser learns only from the order of scores, in which these come after every design's.
_OVER_A_LIMIT, _RULED_OUT, _TOO_SMALL = 100, 1000, 2000
# A round compiles about so many words, in some steps of so many candidates.
_WORDS_EACH_STEP, _STEPS, _LEAST_EACH_STEP, _MOST_EACH_STEP = 20_000, 2, 4, 24
_MOST_ASKED_EACH_STEP = 150
_RANDOM_TRIALS = 4
_AREA_OPTIMISM, _AREA_WEIGHT = 1.25, 0.02

optuna.logging.set_verbosity(optuna.logging.ERROR)


def score(standing: Standing) -> float:
    """Return a number that puts standings in their order, or near ties in that of their areas."""
    merit = _OVER_A_LIMIT + standing.excess if standing.misses else log(standing.value)
    return merit + _AREA_WEIGHT * log(standing.area)


class Proposals:
    """`compiled` has every candidate so far that holds its programs, by key."""

    def __init__(self, space: Space, goal: Goal, compile_all: Compile, seed: int) -> None:
        self._space, self._goal, self._compile_all, self._seed = space, goal, compile_all, seed
        self.compiled: dict[str, tuple[Candidate, Schedule]] = {}
        self.too_small: dict[str, Candidate] = {}
        self.too_large: set[str] = set()
        self._tried: list[dict[str, int]] = []
        # Each choice is an index, so that the optimiser knows the order of sizes.
        self._distributions: dict[str, BaseDistribution] = {
            key: IntDistribution(0, len(values) - 1)
            if type(values[0]) is int
            else CategoricalDistribution(range(len(values)))
            for key, values in space.axes.items()
        }

    def add(self, candidates: Iterable[Candidate]) -> None:
        """Compile those that are new."""
        new = {
            x.key: x
            for x in candidates
            if x.key not in self.compiled and x.key not in self.too_small
        }
        for (key, each), schedule in zip(
            new.items(), self._compile_all([*new.values()]), strict=True
        ):
            if schedule:
                self.compiled[key] = each, schedule
            else:
                self.too_small[key] = each

    def start_from(self, starts: Iterable[Choices], model: Model) -> None:
        """Try these choices before any of the optimiser's."""
        axes = self._space.axes
        indices = [{key: axes[key].index(x) for key, x in each.items()} for each in starts]
        self._tried += indices
        self.add(x for x in map(self._candidate, indices) if self._foregone(x, model) is None)

    def explore(self, model: Model, optimism: float) -> None:
        """Spend one round's effort. The model has changed, so earlier trials are scored anew."""
        seed = (self._seed + len(self._tried) * 1_000_003) % (1 << 32)
        sampler = optuna.samplers.TPESampler(
            seed=seed, n_startup_trials=_RANDOM_TRIALS, multivariate=True
        )
        at_random = optuna.samplers.RandomSampler(seed)
        study = optuna.create_study(sampler=sampler)

        def scored(indices: dict[str, Any]) -> float:
            candidate = self._candidate(indices)
            if candidate.key not in self.compiled:
                return self._foregone(candidate, model) or _RULED_OUT
            figures = model.figures(candidate.engine, self.compiled[candidate.key][1], optimism)
            return score(self._goal.standing(figures))

        study.add_trials(
            optuna.trial.create_trial(params=x, distributions=self._distributions, value=scored(x))
            for x in {repr(each): each for each in self._tried}.values()
        )
        for _ in range(_STEPS):
            waiting: dict[str, optuna.Trial] = {}
            for asked in range(_MOST_ASKED_EACH_STEP):
                # Once it has settled, the optimiser only repeats itself.
                study.sampler = sampler if 2 * asked < _MOST_ASKED_EACH_STEP else at_random
                trial = study.ask(self._distributions)
                candidate = self._candidate(trial.params)
                if candidate.key in waiting or candidate.key in self.compiled:
                    study.tell(trial, state=optuna.trial.TrialState.FAIL)
                    continue
                self._tried.append(trial.params)
                if (foregone := self._foregone(candidate, model)) is not None:
                    study.tell(trial, foregone)
                    continue
                waiting[candidate.key] = trial
                if len(waiting) >= self._each_step():
                    break
            self.add(self._candidate(trial.params) for trial in waiting.values())
            for trial in waiting.values():
                study.tell(trial, scored(trial.params))

    def _each_step(self) -> int:
        words = max(
            (schedule.words for _, schedule in self.compiled.values()), default=_WORDS_EACH_STEP
        )
        return min(max(_WORDS_EACH_STEP // words, _LEAST_EACH_STEP), _MOST_EACH_STEP)

    def _candidate(self, indices: dict[str, int]) -> Candidate:
        return self._space.candidate({key: self._space.axes[key][x] for key, x in indices.items()})

    def _foregone(self, candidate: Candidate, model: Model) -> float | None:
        """Return the score of a candidate that is not worth compiling."""
        if any(_is_within(candidate, each) for each in self.too_small.values()):
            return _TOO_SMALL
        excess = self._excess(candidate, model)
        # If nothing meets the limits, the search goes on towards the nearest miss.
        least = min(
            (self._excess(each, model) for each, _ in self.compiled.values()), default=excess
        )
        if excess <= least:
            return None
        self.too_large.add(candidate.key)
        return _RULED_OUT + excess

    def _excess(self, candidate: Candidate, model: Model) -> float:
        return self._goal.area_excess(model.area(candidate.engine, _AREA_OPTIMISM))


def _is_within(candidate: Candidate, other: Candidate) -> bool:
    """Whether it runs the same kind of program as another, with no more room for it."""
    a, b = candidate.engine, other.engine
    kinds = [
        (x.engine.spec.is_deep, x.engine.divider, x.engine.engines, x.formula)
        for x in (candidate, other)
    ]
    return (
        kinds[0] == kinds[1] and a.registers <= b.registers and a.program_words <= b.program_words
    )

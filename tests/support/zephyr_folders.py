"""Folders with no more than what LitePair's checks before a Zephyr build look at."""


def name_zephyr(monkeypatch, parent, major, minor):
    (base := parent / "zephyr").mkdir(exist_ok=True)
    (base / "VERSION").write_text(f"VERSION_MAJOR = {major}\nVERSION_MINOR = {minor}\n")
    monkeypatch.setenv("ZEPHYR_BASE", str(base))
    return base


def unpack_sdk(parent, version, compilers="riscv64-zephyr-elf"):
    sdk = parent / f"zephyr-sdk-{version}"
    (folder := sdk / compilers / "bin").mkdir(parents=True)
    (folder / f"{folder.parent.name}-gcc").touch()
    (sdk / "sdk_version").write_text(f"{version}\n")
    return sdk

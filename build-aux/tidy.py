"""Runs clang-tidy on several sources at once, because GLib's and GTK's headers cost more than most sources do.

The sources of one target are joined, but for those that define the same name. A batch that fails is checked again
source by source, so joining never causes a complaint.
"""

import json
import os
import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

COMMAND = ["clang-tidy", "--quiet", "--config-file=.clang-tidy",
           # The compiler checks shadowing, for each source by itself.
           *(f"--extra-arg=-Wno-{name}" for name in ("unknown-warning-option", "unused-variable", "shadow")),
           # The analyzer's deep mode takes several times as long over the whole project.
           *(f"--extra-arg={word}" for word in "-Xclang -analyzer-config -Xclang mode=shallow".split())]
BATCH_SIZE = 16  # more would leave a core idle at the end
OUTPUT_OPTIONS = ("-o", "-c", "-MD", "-MQ", "-MF")

MACRO = re.compile(r"^#\s*define (\w+)", re.MULTILINE)
# What a source defines at file scope, going by the layout that clang-format enforces.
DEFINITION = re.compile(r"""^(?: (?!G_[A-Z])(\w+)\ \(          # a function
                               | static\ [^=;\n]*?(\w+)(?:\[.*\])*(?:\ =|;)
                               | \}\ (\w+)                     # the end of a typedef
                               | typedef\ .*?(\w+)(?:;|\)\ \()
                               | (?:typedef\ )?(?:struct|union|enum)\ (\w+)\ \{
                             )""", re.MULTILINE | re.VERBOSE)
ENUMERATION = re.compile(r"^(?:typedef )?enum[^{;\n]*\{([^}]*)\}", re.MULTILINE)
ENUMERATOR = re.compile(r"\b[A-Z][A-Z0-9_]+\b")


@dataclass
class Batch:
    flags: list[str]
    sources: list[str] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def list_names(source: str) -> set[str]:
    text = Path(source).read_text()
    return ({name for groups in DEFINITION.findall(text) for name in groups if name}
            | set(ENUMERATOR.findall(" ".join(ENUMERATION.findall(text)))))


def read_flags(build: Path) -> dict[str, list[str]]:
    """How each source is compiled. One that is in several targets is checked once."""
    found = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        found[os.path.relpath(Path(entry["directory"], entry["file"]))] = [
            word for word in words if word.startswith("-") and word not in OUTPUT_OPTIONS]
    return found


def make_batches(sources: list[str], build: Path) -> list[Batch]:
    """The longest come first. A source that the build does not compile gets no flags, and so fails."""
    flags = read_flags(build)
    batches: list[Batch] = []
    for source in sources:
        names, own_flags = list_names(source), flags.get(source, [])
        batch = next((batch for batch in batches if batch.flags == own_flags and len(batch.sources) < BATCH_SIZE
                      and batch.names.isdisjoint(names)), None)
        if not batch:
            batches.append(batch := Batch(own_flags))
        batch.sources.append(source)
        batch.names |= names
    return sorted(batches, key=lambda batch: -len(batch.sources))


def write_joined(batch: Batch, path: Path) -> None:
    with path.open("w") as file:
        for source in batch.sources:
            print(f'#include "{Path(source).resolve()}" // NOLINT(bugprone-suspicious-include)', file=file)
            file.writelines(f"#undef {name}\n" for name in MACRO.findall(Path(source).read_text()))


def plan(sources: list[str], build: Path) -> list[tuple[list[str], list[list[str]]]]:
    """Each command, with those to run in its place if it fails."""
    folder = build.resolve() / "lint"
    folder.mkdir(exist_ok=True)
    database = []

    def check(path: Path, flags: list[str]) -> list[str]:
        database.append({"directory": str(folder.parent), "file": str(path), "arguments": ["cc", *flags, str(path)]})
        return [*COMMAND, f"--header-filter=^(\\.\\.|{re.escape(os.getcwd())})/(app|libcore|plugins|tests)/",
                "-p", str(folder), str(path)]

    commands: list[tuple[list[str], list[list[str]]]] = []
    for number, batch in enumerate(make_batches(sources, build)):
        singly = [check(Path(source).resolve(), batch.flags) for source in batch.sources]
        if len(singly) == 1:
            commands.append((singly[0], []))
            continue
        # Only under this name does the analyzer follow paths through included sources.
        joined = folder / f"UnifiedSource{number}.c"
        write_joined(batch, joined)
        commands.append((check(joined, batch.flags), singly))
    (folder / "compile_commands.json").write_text(json.dumps(database))
    return commands

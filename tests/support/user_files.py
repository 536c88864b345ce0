"""Writes what a user keeps: plugins, arrangements and the state of views."""

import json

PLUGINS = ".local/share/ridgeline/plugins"
ARRANGEMENTS = ".local/share/ridgeline/arrangements"
BARE_MANIFEST = "[Plugin]\nModule=mine\nName=Mine\nX-Ridgeline-Interface=1\n"
MANIFEST = BARE_MANIFEST + "X-Ridgeline-Packs=pack.json\n"


def write_document(path, content):
    """A text is written as it is, and a dictionary is of version 1 unless it says otherwise."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps({"version": 1} | content))
    return path


def write_plugin(folder, pack=None, manifest=MANIFEST):
    write_document(folder / "mine.plugin", manifest)
    if pack is not None:
        write_document(folder / "pack.json", pack)
    return folder


def write_arrangement(home, name, layout):
    return write_document(home / ARRANGEMENTS / f"{name}.json", {"layout": layout})


def write_view_state(home, view, **state):
    write_document(home / f".local/state/ridgeline/views/{view}.json", {"state": state})

"""The translations against the template that the build made."""

import gettext
import json
import re
import subprocess

import pytest

from programs import BUILD, ROOT

LANGUAGES = (ROOT / "po/LINGUAS").read_text().split()


def read_messages(path):
    """Each message's keywords and their texts, by its context and its English."""
    text = subprocess.run(["msgcat", "--no-wrap", path], capture_output=True, encoding="utf-8", check=True).stdout
    messages = {}
    for block in text.split("\n\n")[1:]:
        fields = {key: "".join(json.loads(line) for line in lines.splitlines())
                  for key, lines in re.findall(r'^(msg\S+) ((?:".*"\n?)+)', block, re.MULTILINE)}
        if fields and not re.search(r"^#,.* fuzzy", block, re.MULTILINE):
            messages[fields.get("msgctxt"), fields["msgid"], fields.get("msgid_plural")] = fields
    return messages


def list_translations(fields):
    return [text for key, text in fields.items() if key.startswith("msgstr")]


def list_placeholders(text):
    """Terms, whose capitals are the language's affair, formulas and numbered values; and mnemonics."""
    braces = {found if found[1] == "=" else found.lower() for found in re.findall(r"\{[^{}]+\}", text)}
    return braces, text.count("_")


@pytest.fixture(scope="module")
def template():
    return read_messages(BUILD / "po/ridgeline.pot")


def test_the_template_has_every_kind_of_source(template):
    texts = {english for _, english, _ in template}
    assert texts >= {"Open a Profile", "%'u {device}", "en"}
    assert texts >= {"Achieved occupancy", "wavefront", "Issue slots", "DRAM runs at {=dram_pct} of its peak."}
    assert texts >= {"List every launch", "Kernel detail", "GPU Profile Viewer"}
    assert not texts & {"duration_ns", "Registers Per Thread", "As in counter-findings.json."}


def test_german_is_complete(template):
    german = read_messages(ROOT / "po/de.po")
    missing = [key[1] for key in template if key not in german or not all(list_translations(german[key]))]
    if missing:
        pytest.fail("These are missing or fuzzy in po/de.po. Run po/update to merge them, then translate them:\n"
                    + "\n".join(missing), pytrace=False)


@pytest.mark.parametrize("language", LANGUAGES)
def test_placeholders_survive(language):
    path = ROOT / f"po/{language}.po"
    formats = subprocess.run(["msgfmt", "--check", "--output-file", "-", path], capture_output=True, check=False)
    assert formats.returncode == 0, formats.stderr.decode()
    wrong = [(english, text) for (_, one, many), fields in read_messages(path).items()
             for index, text in enumerate(list_translations(fields))
             if text and list_placeholders(text) != list_placeholders(english := many if index else one)]
    assert not wrong


def test_german_says_that_a_model_translated_it():
    german = gettext.translation("ridgeline", BUILD / "po", ["de"])
    assert german.info()["last-translator"] == "model-translated"
    assert "model-translated" in german.gettext("translator-credits")

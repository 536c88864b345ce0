"""Reads a report as a browser would. Markdown goes through GitHub's own parser first."""

import base64
import subprocess
from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.headings, self.rows, self.pictures = [], [], [], []
        self.text = ""
        self.start = 0
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th", "h1", "h2", "h3", "h4"):
            self.start = len(self.text)
        elif tag == "img":
            self.pictures.append(base64.b64decode(dict(attrs)["src"].removeprefix("data:image/svg+xml;base64,"),
                                                  validate=True))

    def handle_endtag(self, tag):
        if tag in ("td", "th"):
            self.rows[-1].append(self.text[self.start:])
        elif tag in ("h1", "h2", "h3", "h4"):
            self.headings.append(self.text[self.start:])

    def handle_data(self, data):
        self.text += data


def render_markdown(text):
    """Raw HTML is let through, so that any which was not escaped shows."""
    return Page(subprocess.run(["cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough"],
                               input=text, capture_output=True, text=True, check=True).stdout)


def read_page(path):
    return (render_markdown if path.suffix == ".md" else Page)(path.read_text())

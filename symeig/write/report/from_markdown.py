"""Markdown prose as HTML. The author's own HTML stays text, and nothing is fetched."""

import re
from collections.abc import Sequence
from functools import cache
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from symeig.read.errors import MAX_NESTING
from symeig.read.text.definitions import DEFINERS
from symeig.read.text.markdown import CODE, YAML
from symeig.write.report.flow import OMITTED, SLOT, Flow

_DIRECTIVE = re.compile(r"\{[.#]?(?:prf:|callout-)?([\w=-]*)[^}]*\}\s*(.*)|([\w-]*)(.*)")
_OPTIONS = re.compile(r"\A(?:\s*---\n.*?\n\s*---\n|(?:[ \t]*:[\w-]+:[^\n]*\n)+)", re.DOTALL)
_LABEL = re.compile(r"^[ \t]*:?(?:label|name):[ \t]*(\S+)", re.MULTILINE)
_TARGET = re.compile(r"^\(([\w:.-]+)\)=[ \t]*$", re.MULTILINE)
_SETUP = re.compile(rf"^[ \t]*(?:{'|'.join(map(re.escape, sorted(DEFINERS)))})\b.*\}}[ \t]*$", re.MULTILINE)
_REFERENCE = re.compile(r"\(?\\(?:eqref|@ref)[{(]([^})\s]+)[})]\)?|@(eq-[\w-]+)")
_ATTRIBUTES = re.compile(r"\s*\{(?:[#.][^{}]*|-)\}\s*$")


def _fence(_: Any, tokens: Sequence[Token], at: int, options: Any, state: dict[str, Any]) -> str:
    """Code, or a directive with more Markdown in it."""
    token, flow = tokens[at], state["flow"]
    found = _DIRECTIVE.match(token.info.strip())
    assert found
    name, title = found[1] or found[3] or "", found[2] or found[4] or ""
    is_code = CODE.fullmatch(name) if found[1] else token.markup[0] != ":"
    if is_code or state["depth"] >= MAX_NESTING:
        return f"<pre>{escape(token.content)}</pre>"
    label = _LABEL.search(token.content)
    head = flow.target(label[1], "") if label else ""
    if name in ("figure", "image", "include"):
        head += OMITTED.format(f"{escape(name)}: {escape(title)}")
    else:
        words = _parser(False).renderInline(title, state)
        head += f"<b>{words}</b>" if name == "admonition" else f"<b>{escape(name.capitalize())}</b> {words}"
    body = _parser(False).render(_OPTIONS.sub("", token.content), state | {"depth": state["depth"] + 1})
    return f'<div class="block"><p>{head}</p>{body}</div>'


def _front_matter(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    found = (re.search(rf"^{key}:[ \t]*(\S.*)", tokens[at].content, re.MULTILINE) for key in ("title", "author"))
    lines = (escape(each[1].strip("\"' ")) for each in found if each)
    return "".join(f'<p class="{kind}">{line}</p>' for kind, line in zip(("title", "author"), lines, strict=False))


def _role(_: Any, tokens: Sequence[Token], at: int, options: Any, state: dict[str, Any]) -> str:
    name, content = tokens[at].meta["name"], tokens[at].content
    if name == "eq" or name.endswith("ref"):
        return ("({})" if name == "eq" else "{}").format(state["flow"].reference(content))
    return f"[{escape(content)}]" if name.startswith("cite") else escape(content)


def _link(_: Any, tokens: Sequence[Token], at: int, *__: Any) -> str:
    address = SLOT.sub("", str(tokens[at].attrs["href"]))[:300]
    return f'<span class="link" title="{escape(address)}">'


def _text(_: Any, tokens: Sequence[Token], at: int, options: Any, state: dict[str, Any]) -> str:
    parts = _REFERENCE.split(tokens[at].content)
    return "".join(f"({state['flow'].reference(p)})" if k % 3 else escape(p) for k, p in enumerate(parts) if p)


@cache
def _parser(has_front_matter: bool) -> MarkdownIt:
    # As for the reader, indented text is more often a formula or an admonition than code.
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("code")
    parser.use(colon_fence_plugin).use(myst_role_plugin)
    if has_front_matter:
        parser.use(front_matter_plugin)
    rules: dict[str, Any] = {"fence": _fence, "colon_fence": _fence, "front_matter": _front_matter, "text": _text}
    rules |= {"myst_role": _role, "link_open": _link, "link_close": lambda *_: "</span>"}
    rules["image"] = lambda _, tokens, at, *__: OMITTED.format(f"figure: {escape(tokens[at].content)}".rstrip(": "))
    for name, rule in rules.items():
        parser.add_render_rule(name, rule)
    return parser


def from_markdown(text: str, flow: Flow) -> str:
    text = _TARGET.sub(lambda found: flow.slot(flow.target(found[1])) + "\n", _SETUP.sub("", text))
    html = _parser(YAML.match(text) is not None).render(text, {"flow": flow, "depth": 0})
    return re.sub(r"<h(\d)>(.*?)</h\1>", lambda found: flow.heading(int(found[1]), _ATTRIBUTES.sub("", found[2])), html)

"""The little that symeig takes from the words round a formula."""

import re

_CONDITION = re.compile(
    r"(?:\b(?:if|iff|when|whenever|provided|unless|until|suppose|assum(?:e|ing)|such|subject to|s\.t|satisf\w+"
    r"|requir\w+"
    r"|set(?:ting)?|constraints?|conditions?|at|for|case|solv(?:e|es|ing)|solutions? (?:of|to)|zero)(?: that| the)?"
    r"|如果|假设|满足|当|若)[\s:：,.*_~]*$",
    re.IGNORECASE,
)
_JOINS_GUARD = re.compile(r"(for( all| each| every| any)?|if|when(ever)?|where|with|we have|then|and)?", re.IGNORECASE)
_INTRODUCTION = re.compile(r"(?:\b(?:let|set|take|define|put|fix|choose)|令|设)[\s*_~]*$", re.IGNORECASE)
_ADJECTIVE = (
    r"(?:skew[- ]?)?symmetric|diagonal|orthogonal|invertible|non-?singular|idempotent"
    r"|positive[- ](?:semi[- ]?)?definite"
)
_LIST = rf"(?:(?:{_ADJECTIVE})(?:,? and |, | |\b))+"
_BEFORE = re.compile(rf"\b(?:an?|the|any|every|all|two|for|given) (?:real )?({_LIST})(?:real )?matri(?:x|ces) $")
_AFTER = re.compile(rf" ?(?:be|is|are) (?:an? )?(?:real )?({_LIST})(?:real )?(?:matri(?:x|ces))?(?:[.,;]| ?and\b| ?$)")
_HYPOTHETICAL = re.compile(r"\b(?:if|whether|not|unless|when)\b[^.]*$")
_HEADING = re.compile(
    r"^#{1,6} |\\(?:chapter|(?:sub)*section)\b|\{prf:(?!proof)|\\begin\{(?:theorem|lemma|prop)", re.MULTILINE
)
_HINT = re.compile(
    r"symmetr|orthog|orthon|definit(?!ion)|diagonal|invertible|singular|idempot|covarian|hessian|eigen|projecti|commut"
    r"|\bunit|normali[sz]"
    r"|\brank|rotation|triangular|stochastic|\b[sp][sp]d\b|cent(?:e?r)|precision|inverse of|square matri"
    r"|对称|正交|正定|对角|单位|特征|协方差|投影",
    re.IGNORECASE,
)


def _plain(words: str) -> str:
    return re.sub(r"\s+", " ", re.sub(r"\\(?:emph|text\w\w)|[*_{}]", "", words.lower()))


def condition_cue(before: str) -> str:
    """The words that end `before`, if they make what follows a condition and not a claim."""
    found = _CONDITION.search(before[-60:])
    return found[0].strip(" \n\t:：,.*_~") if found else ""


def is_remark(words: str) -> bool:
    """Whether words in a formula bring in a side remark, and not the next of several results."""
    return bool(words) and not re.fullmatch(r"(and|so|thus|hence|therefore|then|i\.e\.?|[ ,])+", words.lower())


def joins_guard(between: str) -> bool:
    """Whether the words between two formulas let one say for which indices the other is stated."""
    return _JOINS_GUARD.fullmatch(between.strip(" \t\n,~(")) is not None


def introduces(before: str) -> bool:
    return _INTRODUCTION.search(before[-30:]) is not None


def stated_properties(before: str, after: str) -> list[str]:
    """The properties in "a symmetric matrix $A ∈ …$" and in "let $A ∈ …$ be symmetric"."""
    before = _plain(before[-200:])
    lists = [found[1] for found in (_BEFORE.search(before), _AFTER.match(_plain(after[:200]))) if found]
    return [] if _HYPOTHETICAL.search(before) else [word for text in lists for word in re.findall(_ADJECTIVE, text)]


def starts_section(words: str) -> bool:
    return _HEADING.search(words) is not None


def describes(before: str, after: str) -> bool:
    """Whether the words round a lone symbol say what it is, as in "let $A$ be"."""
    return introduces(before) or bool(condition_cue(before)) or re.match(r"\s*be\b", after) is not None


def hints(text: str) -> int:
    """How often the text speaks of a property that a symbol may have."""
    return len(_HINT.findall(text))

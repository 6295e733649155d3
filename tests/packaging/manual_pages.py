"""Finds the ccminer commands in a page of the manual. It reads shell syntax, but never starts a shell."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field

PROGRAM = re.compile(r"(\S*/)?(ccminer|cudaminer)")
ASSIGNMENT = re.compile(r"(\w+)=(.*)", re.DOTALL)
SUBSTITUTION = re.compile(r"\$\(([^()]*)\)")
VARIABLE = re.compile(r"\$\{?(\w+)\}?")
# Words that may stand before the program's name.
PREFIXES = {"sudo", "time", "exec", "nohup", "env", "do", "then", "if"}


@dataclass
class Example:
    place: str  # such as "docs/search.md:6"
    program: str  # ccminer or cudaminer
    arguments: list[str]
    shown: list[str] = field(default_factory=list)  # the output that the page shows, if any


def code_lines(page: str) -> Iterator[tuple[int, str | None]]:
    """Yields each line's number and text. The text is None unless it is indented or in a shell block."""
    language = None
    for number, line in enumerate(page.splitlines(), 1):
        if line.lstrip().startswith("```"):
            language = line.strip()[3:] if language is None else None
            yield number, None
        elif language is None:
            yield number, line[4:] if line.startswith("    ") else None
        else:
            yield number, line if language in ("sh", "console") else None


def command_lines(page: str) -> list[tuple[int, str, list[str]]]:
    """Returns the number, text and output of each command line. Only a line after "$ " has output."""
    found: list[tuple[int, str, list[str]]] = []
    after_prompt = False
    lines = code_lines(page)
    for number, line in lines:
        if line is None:
            after_prompt = False
            continue
        has_prompt = line.lstrip().startswith("$ ")
        if after_prompt and not has_prompt:
            found[-1][2].append(line)
            continue
        after_prompt = has_prompt
        text = line.lstrip().removeprefix("$ ")
        while text.endswith("\\"):
            text = text[:-1] + (next(lines, (0, ""))[1] or "")
        found.append((number, text, []))
    return found


def simple_commands(line: str) -> list[list[str]]:
    """Splits a line at |, ;, & and redirections. Each $(...) becomes a variable, and a command of its own."""
    inner = []
    while match := SUBSTITUTION.search(line):
        inner += simple_commands(match[1])
        line = line.replace(match[0], "${SUBSTITUTION}")
    line = re.sub(r"\s[12]>", " >", line)
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    lexer.commenters = ""  # shlex would also start a comment inside a word, such as rtx3080#2
    commands: list[list[str]] = [[]]
    try:
        for word in lexer:
            if word.startswith("#"):
                break
            if word and set(word) <= set(lexer.punctuation_chars):
                commands.append([word] if word[0] in "<>" else [])
            else:
                commands[-1].append(word)
    except ValueError:  # An indented line of prose may have a lone apostrophe.
        if re.search(r"(ccminer|cudaminer)( \w+)? -", line):
            raise ValueError(f"a quotation is not closed in: {line}") from None
        return []
    return inner + commands


def find_examples(name: str, page: str) -> Iterator[Example]:
    """Yields the page's commands, with the variables that the page has set to a fixed text filled in."""
    variables: dict[str, str] = {}
    for number, line, shown in command_lines(page):
        commands = simple_commands(line)
        for command in commands:
            words = [VARIABLE.sub(lambda match: variables.get(match[1], match[0]), word) for word in command]
            while words and (words[0] in PREFIXES or ASSIGNMENT.fullmatch(words[0])):
                if assignment := ASSIGNMENT.fullmatch(words.pop(0)):
                    variables[assignment[1]] = assignment[2]
            program = PROGRAM.fullmatch(words[0]) if words else None
            arguments = words[1:]
            # A sentence or a table's heading may start with the program's name too.
            if program and (arguments[:1] == ["help"] or any(word.startswith("-") for word in arguments)):
                # In a pipeline, the output that is shown is another program's.
                yield Example(f"{name}:{number}", program[2], arguments, shown if len(commands) == 1 else [])

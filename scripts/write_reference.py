"""Write docs/reference.md from the models' declarations and the command's options."""

import inspect
from collections.abc import Iterator
from typing import Any

from typer.main import get_command

from rsp_core.models.parameters import Choice
from rsp_core.models.registry import BUNDLED_MODELS
from rsp_core.models.settings import ARGUMENTS_HEADING
from rsp_core.runtime.folders import app_folder
from rsp_ui.cli import cli

PAGE = app_folder() / "docs" / "reference.md"


def models() -> Iterator[str]:
    for name, model in BUNDLED_MODELS.items():
        about = (
            (inspect.getdoc(model) or "").partition(ARGUMENTS_HEADING)[0].partition("\n\n>>>")[0]
        )
        yield f"### `{name}`\n\n{about}\n\nSource: {model.source}.\n"
        if model.parameters():
            yield "| Parameter | Default | Legal values | Meaning |\n|---|---|---|---|"
            for parameter in model.parameters().values():
                legal = parameter.legal
                if isinstance(parameter, Choice):
                    legal = "; ".join(
                        f"`{k}`: {meaning}" for k, meaning in parameter.meanings.items()
                    )
                cells = f"`{parameter.name}`", f"`{parameter.default}`", legal, parameter.help
                yield "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"
            yield ""
        for preset, settings in model.presets.items():
            changes = " ".join(f"{key}={value}" for key, value in settings.items())
            yield f"- `{name}:{preset}`: {changes or 'the defaults'}"
        if model.presets:
            yield ""


def commands() -> Iterator[str]:
    group: Any = get_command(cli)
    listed = {name: group.get_command(None, name) for name in group.list_commands(None)}
    meanings: dict[tuple[str, str], list[str]] = {}
    yield "| Command | What it does |\n|---|---|"
    for name, command in listed.items():
        arguments = [p.name.upper() for p in command.params if p.param_type_name == "argument"]
        yield f"| `{' '.join(['rsp', name, *arguments])}` | {command.help} |"
        for option in (p for p in command.params if p.param_type_name == "option"):
            flags = " / ".join([*option.opts, *option.secondary_opts])
            meanings.setdefault((flags, option.help or ""), []).append(name)
    yield "\n| Option | Meaning | Commands |\n|---|---|---|"
    for (flags, meaning), names in sorted(meanings.items()):
        yield f"| `{flags}` | {meaning} | {', '.join(names)} |"


def page() -> str:
    intro = "# Reference\n\n`make reference` writes this page from the declarations in the code.\n"
    return "\n".join([intro, "## Models\n", *models(), "## Commands\n", *commands(), ""])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")

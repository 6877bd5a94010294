"""The command that starts the dashboard."""

from typing import Annotated

from typer import Option

from rsp_core.runtime.folders import app_folder
from rsp_ui.cli.notes import note
from rsp_ui.cli.options import Relation, TaxonomyFile
from rsp_ui.shell import served, startup

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def app(
    host: Annotated[str, Option(help="0.0.0.0 serves other machines too.")] = "127.0.0.1",
    port: Annotated[
        int | None, Option(min=1, max=65535, help="[default: 8501, or the next free one]")
    ] = None,
    corpora: Annotated[
        list[str] | None,
        Option("--corpus", metavar="NAME|FILE", help="One to offer; the first opens. Repeatable."),
    ] = None,
    relation: Relation = "dobj",
    taxonomy: TaxonomyFile = None,
) -> None:
    """Start the dashboard."""
    for name in reversed(dict.fromkeys(corpora or ["english"])):
        served.choose(name, relation, taxonomy)
    if host not in LOOPBACK:
        note(
            "Serving other machines: whoever reaches this port can use the app and see its corpora."
        )
    startup.before_first_page()  # on another core, while Streamlit is imported
    from streamlit.web.cli import main as streamlit

    streamlit(
        ["run", str(app_folder() / "app.py"), *streamlit_flags(host, port)], prog_name="streamlit"
    )


def streamlit_flags(host: str, port: int | None) -> list[str]:
    """Given outright, since the user's own Streamlit configuration may say otherwise."""
    return [
        f"--server.address={host}",
        *([f"--server.port={port}"] if port else []),
        *(f"--server.allowedHosts={name}" for name in (LOOPBACK if host in LOOPBACK else ["*"])),
        f"--browser.serverAddress={host if host in LOOPBACK else 'localhost'}",
        "--browser.gatherUsageStats=false",
        "--server.showEmailPrompt=false",
        "--server.enableCORS=true",
        "--server.enableXsrfProtection=true",
        "--client.showErrorDetails=none",
    ]

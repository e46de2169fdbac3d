"""The templates of the report, with the filters that they use."""

from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from puzzletables.core.main_tables import MAIN
from puzzletables.core.ranges import format_range
from puzzletables.publish.audit.page import label_of
from puzzletables.publish.language import digit_groups
from puzzletables.publish.wording import typeset
from puzzletables.reference.record_tables import is_of_records

TEMPLATES = Path(__file__).with_name("templates")


def templates(results: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals |= {"of_records": is_of_records(results), "main": MAIN}
    environment.filters |= {
        "base64": lambda content: b64encode(content).decode(),
        "digit_groups": lambda number: digit_groups(str(number)),
        "formula": typeset,
        "label": label_of,
        "span": lambda indices: format_range(indices).replace("-", "–"),
    }
    return environment

"""The report's sequences and boards as HTML. They take most of its time, and no setting of a table changes them."""

from pathlib import Path
from typing import Any

from puzzletables.publish.report.headlines import headlines
from puzzletables.publish.report.sequences import cards_of, list_sequences
from puzzletables.publish.report.templating import templates
from puzzletables.publish.report.viewer import MOST_CELLS, viewer_data
from puzzletables.publish.tables.reading import read_columns


def catalogue(results: Path, resources: Path) -> dict[str, Any]:
    """JSON can hold it. Under `lists` are names, each with its HTML unless it cannot be shown."""
    items: Any = templates(results).get_template("catalogue.html").module
    listed = list_sequences(results, resources, read_columns(results, resources))
    opening, cards = headlines(listed), cards_of(listed)
    return {
        "lists": {
            "headlines": [(one.sequence.column.name, items.headline(one)) for one in opening],
            "sequences": [(name, items.card(its)) for name, its in cards.items()],
            "boards": [(name, items.data(data) if data else None) for name, data in viewer_data(results)],
        },
        "overview": items.overview(cards),
        "terms": sum(len(one.terms) for one in listed),
        "sequences": len(listed),
        "cards": len(cards),
        "past": sum(first.is_past for first, *_ in cards.values()),
        "start": next(((*one.sequence.case, one.side) for one in opening if one.side and one.sequence.case), None),
        "most_cells": MOST_CELLS,
    }

"""What the worker and the app tell each other besides games, as JSON data."""

from dataclasses import asdict

from core.game.document import Document
from core.protocols.external_engine import ExternalEngineConfig
from core.rules.grid import Grid
from core.rules.notation import read_action, write_action
from core.strategies.analysis import Analysis, Line


def write_analysis(grid: Grid, analysis: Analysis) -> Document:
    lines = [
        {**vars(line), "actions": [write_action(grid, action) for action in line.actions]}
        for line in analysis.lines
    ]
    return {"lines": lines, "nodes": analysis.nodes}


def read_analysis(grid: Grid, document: Document) -> Analysis:
    lines = (
        Line(**{**line, "actions": tuple(read_action(grid, word) for word in line["actions"])})
        for line in document["lines"]
    )
    return Analysis(tuple(lines), document["nodes"])


def write_outside(engine: ExternalEngineConfig) -> Document:
    return asdict(engine)


def read_outside(document: Document) -> ExternalEngineConfig:
    return ExternalEngineConfig(**{**document, "command": tuple(document["command"])})

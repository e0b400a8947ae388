"""An engine client for the scenes, which ask the same few questions again and again."""

import asyncio
import json

from core.players.engine_client import EngineClient

#: For each request that a worker has answered in this process, its reports and its result.
_ANSWERS = {}


class RememberingEngineClient(EngineClient):
    """Starts a worker only for a request that no earlier test has had answered."""

    def get_ready(self):
        pass

    async def ask(self, request, hear):
        key = json.dumps(request)
        if key in _ANSWERS:
            reports, result = _ANSWERS[key]
            for report in reports:
                await asyncio.sleep(0)
                hear(report)
            await asyncio.sleep(0)
            return result
        reports = []

        def note_and_hear(report):
            reports.append(report)
            hear(report)

        result = await super().ask(request, note_and_hear)
        _ANSWERS[key] = reports, result
        return result

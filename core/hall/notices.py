"""Notices as JSON data, so that a guest's own process can word them."""

from dataclasses import asdict
from typing import get_args

from core.game.document import Document
from core.players.messages import read_reason, write_reason
from core.table.notices import HallNotice, Refused, RequestDeclined
from core.table.request import Request

_NOTICE_TYPES = {notice_type.__name__: notice_type for notice_type in get_args(HallNotice)}


def write_notice(notice: HallNotice) -> Document:
    fields: Document
    match notice:
        case Refused(reason):
            fields = {"reason": write_reason(reason)}
        case RequestDeclined(request):
            fields = {"request": request.name}
        case _:
            fields = asdict(notice)
    return {"type": type(notice).__name__, "fields": fields}


def read_notice(document: Document) -> HallNotice:
    notice_type, fields = _NOTICE_TYPES[document["type"]], document["fields"]
    if notice_type is Refused:
        return Refused(read_reason(fields["reason"]))
    if notice_type is RequestDeclined:
        return RequestDeclined(Request[fields["request"]])
    notice: HallNotice = notice_type(**fields)
    return notice

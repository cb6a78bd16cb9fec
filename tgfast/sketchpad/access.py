"""Who may use the server: only a page that it served itself, to someone who has its address."""

import secrets

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from tgfast.report.pages.web import html_templates

_OWN_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_REFUSAL = "This is not the sketchpad's address. Open the one that `tgfast sketchpad` printed.\n"


def gate(token: str, port: int) -> Middleware:
    """The token begins each path. A cookie would go to every other port of this machine too."""
    hosts = {f"{name}:{port}" for name in ("127.0.0.1", "localhost")}

    @web.middleware
    async def admit(request: web.Request, handler: Handler) -> web.StreamResponse:
        host, given = request.headers.get("Host"), request.raw_path[1:].partition("/")[0]
        is_own_page = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
        has_token = secrets.compare_digest(given.encode(errors="replace"), token.encode())
        if host not in hosts or not is_own_page or not has_token:
            raise web.HTTPForbidden(text=_REFUSAL)
        return await handler(request)

    return admit


def printed_policy() -> str:
    """A sheet keeps the policy of a report, and only the sketchpad may frame it."""
    return f"{html_templates().globals['policy']}; frame-ancestors 'self'"


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Content-Security-Policy", _OWN_POLICY)

"""The ASGI application: the routes, the OpenAPI document and the dashboard's files, behind the guard."""

import logging
import mimetypes
from pathlib import Path
from typing import Any

from starlette import routing
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from inview.attach.client import Lost
from inview.attach.gateway import Gateway
from inview.runtime.errors import BadParams, Conflict, InviewError
from inview.web.guard import Guard
from inview.web.openapi import document
from inview.web.params import read_params
from inview.web.replies import refusal, reply
from inview.web.routes import ROUTES, WORKSPACE_PATH, Route

log = logging.getLogger(__name__)

_STATIC = Path(__file__).with_name("static")
_STATUSES = {BadParams: 400, Conflict: 409, Lost: 503}


def application(gateway: Gateway, token: str) -> ASGIApp:
    # Windows' registry may call scripts plain text, which a browser refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    routes = [
        *(_resource(gateway, path) for path in dict.fromkeys(route.path for route in ROUTES)),
        routing.Route(WORKSPACE_PATH, lambda _: reply({"name": gateway.root.name, "uri": gateway.root.as_uri()})),
        routing.Route("/openapi.json", lambda _: reply(document())),
        routing.Route("/", lambda _: FileResponse(_STATIC / "index.html")),
        routing.Mount("/static", StaticFiles(directory=_STATIC)),
    ]
    return Guard(Starlette(routes=routes, exception_handlers={HTTPException: _refused}), token)


def _resource(gateway: Gateway, path: str) -> routing.Route:
    by_verb = {route.verb: route for route in ROUTES if route.path == path}

    async def endpoint(request: Request) -> Response:
        try:
            return reply(await _perform(gateway, by_verb[request.method.replace("HEAD", "GET")], request))
        except InviewError as error:
            return refusal(next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422), str(error))
        except ClientDisconnect:
            return refusal(400, "The body ended early.")
        except HTTPException:
            raise
        except Exception as error:
            log.exception("an HTTP request failed")
            return refusal(500, f"Internal error: {type(error).__name__}: {error}")

    return routing.Route(path, endpoint, methods=list(by_verb))


async def _perform(gateway: Gateway, route: Route, request: Request) -> Any:
    params = await read_params(request, route, gateway.root)
    try:
        return await gateway.call(route.method, params)
    except BadParams as error:
        if "id" in route.path_fields:
            prompts = await gateway.call("context/prompts/list", {})
            if all(prompt["id"] != params["id"] for prompt in prompts):
                raise HTTPException(404, str(error)) from None
        raise


def _refused(_: Request, error: Any) -> Response:
    return refusal(error.status_code, error.detail, error.headers)

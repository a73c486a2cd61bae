"""The OpenAPI document, from the routes and their operations' types."""

from typing import Any

import msgspec

from inview import __version__
from inview.web.params import MAX_BODY_BYTES
from inview.web.routes import ROUTES, WORKSPACE_PATH, Route

Schema = dict[str, Any]

_FAILURES = {
    "400": "The JSON or the params are wrong, or name something outside the workspace.",
    "401": "The token is missing or wrong.",
    "403": "`Host` or `Origin` is foreign.",
    "404": "There is no such prompt.",
    "409": "The prompt has changed since `ifRevision`.",
    "413": f"The body is larger than {MAX_BODY_BYTES:,} bytes.",
    "422": "The request is well formed but cannot be served.",
    "503": "The editor's server stopped during a request that writes.",
}


class Failure(msgspec.Struct):
    error: str


class Folder(msgspec.Struct):
    name: str
    uri: str


def document() -> Schema:
    kinds = [Failure, Folder, *(kind for route in ROUTES for kind in (route.operation.params, route.operation.result))]
    (failure, folder, *references), schemas = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    paths: dict[str, Schema] = {}
    for route, params, result in zip(ROUTES, references[::2], references[1::2], strict=True):
        described = _describe(route, schemas[params["$ref"].rpartition("/")[2]], result)
        paths.setdefault(route.path, {})[route.verb.lower()] = described
    served = {"description": "Its name and URI.", "content": _json(folder)}
    paths[WORKSPACE_PATH] = {
        "get": {"operationId": "workspace", "summary": "The folder being served.", "responses": {"200": served}}
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "inview", "version": __version__},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "responses": {code: {"description": text, "content": _json(failure)} for code, text in _FAILURES.items()},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _describe(route: Route, params: Schema, result: Schema) -> Schema:
    fields = {name: schema for name, schema in params["properties"].items() if name not in route.path_fields}
    required = [name for name in params.get("required", ()) if name in fields]
    impossible = {
        "404": not route.path_fields,
        "409": "ifRevision" not in fields,
        "413": not route.has_body,
        "503": not route.operation.writes,
    }
    failures = {code: {"$ref": f"#/components/responses/{code}"} for code in _FAILURES if not impossible.get(code)}
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": params["properties"][name]}
        for name in route.path_fields
    ]
    described: Schema = {
        "operationId": route.method.removeprefix("context/").replace("/", "_"),
        "summary": route.operation.summary,
        "parameters": parameters,
        "responses": {"200": {"description": f"The result of `{route.method}`.", "content": _json(result)}, **failures},
    }
    if route.has_body:
        body = {"type": "object", "properties": fields, "required": required}
        described["requestBody"] = {"required": bool(required), "content": _json(body)}
    else:
        parameters += [
            {"name": name, "in": "query", "required": name in required, "schema": schema}
            for name, schema in fields.items()
        ]
    return described


def _json(schema: Schema) -> Schema:
    return {"application/json": {"schema": schema}}

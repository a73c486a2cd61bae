"""The table of HTTP routes. Each is an operation, and the handlers and the OpenAPI document derive from it."""

import re
from typing import Any, NamedTuple

from inview.api.table import OPERATIONS
from inview.workspace.operation import Operation


class Route(NamedTuple):
    verb: str
    path: str
    method: str

    @property
    def operation(self) -> Operation[Any, Any]:
        return OPERATIONS[self.method]

    @property
    def has_body(self) -> bool:
        return self.verb in ("POST", "PUT")

    @property
    def path_fields(self) -> list[str]:
        return re.findall(r"\{(\w+)\}", self.path)


WORKSPACE_PATH = "/api/workspace"
"""The one route that is no operation: it names the folder being served."""

ROUTES = (
    Route("POST", "/api/context/generate", "context/generate"),
    Route("POST", "/api/context/gather", "context/gather"),
    Route("POST", "/api/context/ask", "context/ask"),
    Route("POST", "/api/context/evidence", "context/evidence"),
    Route("POST", "/api/context/search", "context/search"),
    Route("POST", "/api/context/symbol", "context/symbol"),
    Route("POST", "/api/context/references", "context/references"),
    Route("POST", "/api/context/select", "context/select"),
    Route("POST", "/api/context/invalidate", "context/invalidate"),
    Route("GET", "/api/context/file-map", "context/fileMap"),
    Route("GET", "/api/context/code-map", "context/codeMap"),
    Route("GET", "/api/context/status", "context/status"),
    Route("GET", "/api/context/view", "context/view"),
    Route("GET", "/api/context/revisions", "context/revisions"),
    Route("GET", "/api/selection", "context/selection/get"),
    Route("PUT", "/api/selection", "context/selection/set"),
    Route("DELETE", "/api/selection", "context/selection/clear"),
    Route("POST", "/api/selection/add", "context/selection/add"),
    Route("POST", "/api/selection/remove", "context/selection/remove"),
    Route("GET", "/api/selection/candidates", "context/selection/candidates"),
    Route("GET", "/api/prompts", "context/prompts/list"),
    Route("POST", "/api/prompts", "context/prompts/create"),
    Route("GET", "/api/prompts/{id}", "context/prompts/get"),
    Route("PUT", "/api/prompts/{id}", "context/prompts/update"),
    Route("DELETE", "/api/prompts/{id}", "context/prompts/delete"),
    Route("GET", "/api/metrics", "context/metrics"),
)

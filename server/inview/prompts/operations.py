"""The operations on stored prompts."""

from inview.prompts.wire import ChangeParams, CreateParams, GetParams, ListParams, Prompt, UpdateParams
from inview.workspace.operation import Operation

OPERATIONS = (
    Operation("context/prompts/list", "The stored prompts.",
              ListParams, list[Prompt], "inview.prompts.store:listed"),
    Operation("context/prompts/get", "One stored prompt.",
              GetParams, Prompt, "inview.prompts.store:get"),
    Operation("context/prompts/create", "Stores a new prompt.",
              CreateParams, Prompt, "inview.prompts.store:create", writes=True),
    Operation("context/prompts/update", "Changes the given fields of a stored prompt.",
              UpdateParams, Prompt, "inview.prompts.store:update", writes=True),
    Operation("context/prompts/delete", "Deletes a stored prompt.",
              ChangeParams, Prompt, "inview.prompts.store:delete", writes=True),
)  # fmt: skip

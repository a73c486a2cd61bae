-- Opens places in the quickfix list. The user's own list stays, behind :colder.
local server = require("inview.server")
local text = require("inview.text")

local M = {}

local MOST = 20000

local function list(title, locations)
  vim.fn.setqflist({}, " ", { title = title, items = vim.lsp.util.locations_to_items(locations, "utf-8") })
  vim.cmd("botright copen")
end

--- The count in a block's title is that of the card, which shows fewer.
function M.list(block)
  list(block.title:gsub(" %b()$", ""), block.locations)
end

function M.show(place, symbol)
  local params = vim.tbl_extend("error", place.focus, { symbol = symbol, limit = MOST })
  server.request(place.buffer, "context/references", params, function(problem, uses)
    if problem then
      return text.warn(problem)
    end
    local notes = uses.warnings
    if uses.possibleTotal > 0 then
      table.insert(notes, 1, text.count(uses.possibleTotal, "use") .. " of the name could not be resolved.")
    end
    if uses.total > 0 then
      list("References to " .. text.one_line(uses.symbols[1].name), uses.references)
    else
      table.insert(notes, 1, "Found no references.")
    end
    if #notes > 0 then
      text.tell(table.concat(notes, " "))
    end
  end)
end

return M

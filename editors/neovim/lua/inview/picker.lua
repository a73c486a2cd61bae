-- A list of the project's files with their tokens, to tick for the next pack.
local scratch = require("inview.scratch")
local server = require("inview.server")
local text = require("inview.text")

local M = {}

local function line_of(file)
  return ("[%s] %9s  %s"):format(file.selected and "x" or " ", text.number(file.tokens), text.one_line(file.path))
end

local function title_of(files)
  local count, tokens = 0, 0
  for _, file in ipairs(files) do
    if file.selected then
      count, tokens = count + 1, tokens + file.tokens
    end
  end
  return (" %s, about %s going by size "):format(text.count(count, "file"), text.count(tokens, "token"))
end

local function show(files, on_done)
  local buffer, changed = scratch.create("inview-files"), {}
  scratch.fill(buffer, vim.tbl_map(line_of, files))
  local width, height = math.min(80, vim.o.columns - 4), math.max(1, math.min(#files, vim.o.lines - 8))
  local window = vim.api.nvim_open_win(buffer, true, {
    relative = "editor",
    row = (vim.o.lines - height) / 2 - 2,
    col = (vim.o.columns - width) / 2 - 1,
    width = width,
    height = height,
    style = "minimal",
    border = "rounded",
    title = title_of(files),
    footer = { { " Space tick · / search · Enter keep · Esc cancel ", "InviewMuted" } },
    footer_pos = "right",
  })
  vim.wo[window].cursorline = true
  vim.keymap.set({ "n", "x" }, "<Space>", function()
    local first, last = vim.fn.line("v"), vim.fn.line(".")
    for row = math.min(first, last), math.max(first, last) do
      files[row].selected, changed[row] = not files[row].selected, not changed[row] or nil
    end
    scratch.fill(buffer, vim.tbl_map(line_of, files))
    vim.api.nvim_win_set_config(window, { title = title_of(files) })
  end, { buffer = buffer, nowait = true })
  scratch.map(buffer, {
    ["<Esc>"] = "<Cmd>close<CR>",
    q = "<Cmd>close<CR>",
    ["<CR>"] = function()
      vim.api.nvim_win_close(window, true)
      local added, removed = {}, {}
      for row in vim.spairs(changed) do
        table.insert(files[row].selected and added or removed, files[row].path)
      end
      on_done(added, removed)
    end,
  })
end

--- `on_done(added, removed)` gets only the changes, so that selected folders and globs stay as they are.
function M.open(on_done)
  server.call("context/selection/candidates", {}, function(files)
    if #files == 0 then
      return text.warn("There are no files to pick. Open Neovim in a project.")
    end
    show(files, on_done)
  end)
end

return M

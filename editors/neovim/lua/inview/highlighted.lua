-- Turns code into indented lines of chunks, coloured by Neovim's parser or syntax file for its language.

--- Neovim comes with few parsers, but with a syntax file for almost every language.
local function add_syntax_groups(groups, lines, language)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.api.nvim_buf_call(buffer, function()
    vim.bo.syntax = vim.filetype.match({ filename = "code." .. language }) or language:gsub("[^%w_]", "")
    for row, line in ipairs(lines) do
      for column = 1, #line do
        local id = vim.fn.synID(row, column, 1)
        groups[row][column] = id > 0 and vim.fn.synIDattr(id, "name") or nil
      end
    end
  end)
  vim.api.nvim_buf_delete(buffer, { force = true })
end

--- The highlight group of each byte, by row and column.
local function groups_of(code, language)
  local groups = vim.defaulttable(function()
    return {}
  end)
  local name = vim.treesitter.language.get_lang(language) or language
  local found, parser = pcall(vim.treesitter.get_string_parser, code, name)
  local query = found and vim.treesitter.query.get(name, "highlights")
  local lines = vim.split(code, "\n")
  if not query then
    add_syntax_groups(groups, lines, language)
    return groups
  end
  for id, node in query:iter_captures(parser:parse()[1]:root(), code) do
    local capture, first, from, last, to = query.captures[id], node:range()
    if not (capture:match("^_") or capture:match("spell$")) then
      for row = first, math.min(last, #lines - 1) do
        for column = row == first and from + 1 or 1, row == last and to or #lines[row + 1] do
          groups[row + 1][column] = "@" .. capture
        end
      end
    end
  end
  return groups
end

return function(code, language)
  code = code:gsub("\t", "    ")
  local groups, lines = groups_of(code, language), {}
  for row, line in ipairs(vim.split(code, "\n")) do
    local chunks, from = { { "  " } }, 1
    for column = 1, #line do
      if column == #line or groups[row][column] ~= groups[row][column + 1] then
        table.insert(chunks, { line:sub(from, column), groups[row][column] or "InviewCode" })
        from = column + 1
      end
    end
    lines[row] = chunks
  end
  return lines
end

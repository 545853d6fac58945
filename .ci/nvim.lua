-- Edits the demo's master as a user would. The argument is the expected file: the master after the same edit and `sweeplint --fix`.
local master = vim.api.nvim_get_current_buf()

local function await(what, condition)
  assert(vim.wait(60000, condition, 20), "gave up waiting for " .. what)
end

local function finding(rule)
  return vim.iter(vim.diagnostic.get(master)):find(function(d) return d.code == rule end)
end

local function text()
  return table.concat(vim.api.nvim_buf_get_lines(master, 0, -1, true), "\n") .. "\n"
end

await("the server", function() return vim.lsp.get_clients({ bufnr = master })[1] end)

vim.cmd([[%s,nvcr.io/acme,nvcr.io#acme,]])
await("a finding", function() return finding("image-spelling") end)
assert(vim.bo.modified, "the buffer was saved")
local slip, typed = finding("image-spelling"), text()
assert(vim.fn.getline(slip.lnum + 1):find("nvcr.io#acme", 1, true), "the finding is on another line")

vim.api.nvim_win_set_cursor(0, { slip.lnum + 1, slip.col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, "Fix image-spelling") end })
await("the quick fix", function() return text() ~= typed end)
assert(text() == assert(io.open(arg[1], "rb")):read("*a"), "the quick fix differs from --fix:\n" .. text())
await("the finding to go", function() return not finding("image-spelling") end)

assert(vim.fn.search([[\[16, \zs28]], "w") > 0, "the demo has no such row")
vim.lsp.buf.definition()
await("the definition", function() return vim.api.nvim_get_current_buf() ~= master end)
local place = vim.fn.expand("%:t") .. " " .. vim.fn.getline(".")
assert(place == "agentic.yaml override_c28:", "the definition is at " .. place)

print("all as expected")

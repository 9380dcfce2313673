"""Run the manual's set-up in a headless Neovim, and there edit, hover and apply a fix.

python -m scripts.try_neovim [PATH_TO_NVIM]
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

NOTES = "Let $A$ and $B$ be $n \\times n$ matrices. Hence\n\n😀 $$ (AB)^T = B^T A^T $$\n"
SESSION = """
local function errors(count)
  assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == count end), "expected errors: " .. count)
  return vim.diagnostic.get(0)
end
local function hover(column)
  local at = { textDocument = vim.lsp.util.make_text_document_params(0), position = { line = 2, character = column } }
  return select(2, next(vim.lsp.buf_request_sync(0, "textDocument/hover", at, 60000))).result.contents.value
end
vim.cmd.edit(arg[1])
assert(vim.wait(60000, function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end), "no server attached")
local right = vim.fn.getline(3)
vim.fn.setline(3, (right:gsub("B^T A^T", "A^T B^T")))
local slip = errors(1)[1]
assert(vim.fn.getline(3):sub(slip.col + 1, slip.end_col) == "=", "the error is not at the sign")
local encoding = vim.lsp.get_clients({ bufnr = 0 })[1].offset_encoding
local sign = vim.str_utfindex(vim.fn.getline(3), encoding, slip.col)
assert(hover(sign):find("refuted") and hover(sign + 2):find("`A` is a matrix"), "a hover is wrong")
print(("%s, in %s: %s\\n"):format(vim.bo.filetype, encoding, slip.message))
vim.api.nvim_win_set_cursor(0, { 3, slip.col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
errors(0)
assert(vim.fn.getline(3) == right, "the fix gave " .. vim.fn.getline(3))
"""

if __name__ == "__main__":
    manual = (Path(__file__).parent.parent / "docs" / "editor.md").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "init.lua").write_text(re.findall("```lua\n(.*?)```", manual, re.DOTALL)[0], encoding="utf-8")
        Path(folder, "session.lua").write_text(SESSION, encoding="utf-8")
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        environment = os.environ | {"PATH": path, "XDG_STATE_HOME": folder}
        for name in ("notes.md", "notes.tex", "notes.qmd", "notes.Rmd"):
            Path(folder, name).write_text(NOTES, encoding="utf-8")
            command = [*(sys.argv[1:] or ["nvim"]), "--headless", "-n", "-u", "init.lua", "-l", "session.lua", name]
            subprocess.run(command, cwd=folder, env=environment, check=True, timeout=300)
    print("Neovim showed each slip, hovered, and applied the mend.")

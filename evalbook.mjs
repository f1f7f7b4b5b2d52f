// `node evalbook.mjs lab` works in every shell. Windows' PowerShell, as it comes, refuses to run `npm`.
import "./lib/workbench/cli/bootstrap.mjs";

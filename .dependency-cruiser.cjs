const rule = (name, from, to) => ({ name, severity: "error", from: { path: from }, to });

module.exports = {
  forbidden: [
    rule("no-cycles", "^(src|app)/", { circular: true }),
    rule("core-imports-no-outer-layer", "^src/core/", { path: "^(src/(?!core/)|app/)" }),
    rule("core-does-no-io", "^src/core/", { dependencyTypes: ["core"] }),
    rule("core-knows-no-client", "^src/core/", { path: "node_modules/(probot|execa|@octokit|@actions)/" }),
    rule("model-knows-no-rule", "^src/core/(task|formats)/", { path: "^src/core/(decide|messages)/" }),
    rule("controller-knows-only-ports", "^src/controller/", { path: "^(src/(?!core/|controller/)|app/)" }),
    {
      // Each of these starts some other program. Git is run through src/git alone.
      name: "only-src-git-runs-git",
      severity: "error",
      to: { path: "^(node:)?child_process$|node_modules/execa/" },
      from: {
        path: "^(src|app)/",
        pathNot: "^src/(git/|worker/(process/|agents/install)|cli/github|local/(state/lock|clones/relocate))",
      },
    },
    rule("git-knows-nothing-of-ralph", "^src/git/", { path: "^(src/(?!git/)|app/)" }),
    rule("worker-knows-no-host", "^src/worker/", { path: "^(src/(?!core/|git/|worker/)|app/)|node_modules/@actions/" }),
    rule("adapters-know-no-entry-point", "^src/(github|local)/", { path: "^(src/(action|cli)/|app/)" }),
    rule("product-imports-no-test", "^(src|app)/", { path: "^test/" }),
  ],
  options: { doNotFollow: { path: "node_modules" }, tsPreCompilationDeps: true },
};

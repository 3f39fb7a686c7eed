import { lstatSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { aProject, DONE, judgedBy } from "./project.ts";

test("uncommitted work is neither committed, nor changed, nor shown to the gates", async () => {
  const project = aProject({ staged: "old", edited: "old" });
  for (const name of ["staged", "edited", "untracked"]) project.write(name, "mine");
  project.git("add", "staged");
  const agent = project.agent(`echo mine > '${project.dir}/meanwhile'; touch made; ${DONE}`);

  expect((await project.ralph("run", "Do it", ...agent, ...judgedBy("test ! -e untracked"))).code).toBe(0);
  expect(project.git("show", "--format=", "--name-only")).toBe("made");
  expect(project.git("status", "--porcelain")).toBe(" M edited\nM  staged\n?? meanwhile\n?? untracked");
});

test("a commit that would overwrite uncommitted work waits, and is not paid for twice", async () => {
  const project = aProject({ shared: "old" });
  project.write("shared", "mine");
  const agent = project.agent(`printf theirs > shared; ${DONE}`);

  const held = await project.ralph("run", "Do it", ...agent, ...judgedBy("true"));
  expect(held).toMatchObject({ code: 3, stdout: expect.stringContaining("shared") });
  expect(project.read("shared")).toBe("mine");

  project.git("stash");
  expect((await project.ralph("resume")).code).toBe(0);
  expect(project.read("shared")).toBe("theirs");
  expect(project.runs()).toHaveLength(1);
});

test("the user may commit, and switch branches, while the agent works", async () => {
  const project = aProject();
  const agent = project.agent(`touch made; ${DONE}; cd '${project.dir}'
    touch mine; git add mine; git commit -qm Mine; git switch -qc elsewhere`);

  expect((await project.ralph("run", "Do it", ...agent, ...judgedBy("true"))).code).toBe(0);
  expect(project.git("ls-tree", "--name-only", "main")).toBe("README.md\nmade\nmine");
  expect(project.git("ls-files")).toBe("README.md\nmine");
});

test("the agent finds the installed packages, with workspaces leading to its own copy", async () => {
  const project = aProject({ ".gitignore": "node_modules/\n.env\n", "packages/own/index.js": "old" });
  project.write("node_modules/left-pad/index.js", "padded");
  project.write(".env", "PORT=1");
  symlinkSync("../packages/own", join(project.dir, "node_modules/own"));
  const agent = project.agent(`printf new > packages/own/index.js
    cat node_modules/left-pad/index.js node_modules/own/index.js .env > found; rm -rf node_modules/*; ${DONE}`);

  expect((await project.ralph("run", "Do it", ...agent, ...judgedBy("true"))).code).toBe(0);
  expect(project.read("found")).toBe("paddednewPORT=1");
  expect(project.git("show", "--format=", "--name-only")).toBe("found\npackages/own/index.js");
  expect(project.read("node_modules/left-pad/index.js")).toBe("padded");
});

test("binary files, modes, links, deletions and odd names arrive as they were left", async () => {
  const project = aProject({ gone: "x", "folder/inside": "x", file: "x" });
  const agent = project.agent(`printf '\\000\\377\\r\\n' > 'é "q".bin'; echo true > run; chmod +x run; ln -s run link
    rm -r gone folder file; echo x > folder; mkdir file; echo x > file/inside; ${DONE}`);

  expect((await project.ralph("run", "Do it", ...agent, ...judgedBy("true"))).code).toBe(0);
  expect([...readFileSync(join(project.dir, 'é "q".bin'))]).toEqual([0, 255, 13, 10]);
  expect(lstatSync(join(project.dir, "run")).mode & 0o100).toBeTruthy();
  expect(readlinkSync(join(project.dir, "link"))).toBe("run");
  expect(["gone", "folder/inside", "file/inside"].map(project.has)).toEqual([false, false, true]);
  expect(project.git("status", "--porcelain")).toBe("");
});

test("commits are signed when git is set to sign, and a failure to sign loses no work", async () => {
  const project = aProject();
  const key = join(project.outside, "key");
  for (const setting of [
    ["commit.gpgsign", "true"],
    ["gpg.program", key],
  ])
    project.git("config", ...setting);
  const flags = [...project.agent(`touch made; ${DONE}`), ...judgedBy("true")];
  expect(await project.ralph("run", "Do it", ...flags)).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/could not sign.*`ralph resume`/),
  });

  writeFileSync(key, '#!/bin/sh\ncat > /dev/null; printf "\\n[GNUPG:] SIG_CREATED \\n" >&2; echo sealed\n', {
    mode: 0o755,
  });
  expect((await project.ralph("resume")).code).toBe(0);
  expect(project.git("cat-file", "commit", "HEAD")).toContain("gpgsig sealed");
  expect(project.runs()).toHaveLength(1);
});

import { expect, test } from "vitest";
import { aProject, exit } from "./project.ts";

test("a git-crypt repository shows the agent and the gates plain text, and gets encrypted commits", async () => {
  const project = aProject();
  project.sh(`git-crypt init; echo '*.vault filter=git-crypt diff=git-crypt' > .gitattributes; echo first > a.vault
    git add -A; git commit -qm Secrets`);

  expect(
    await project.run("echo second >> a.vault; echo third > b.vault", "grep first a.vault && grep third b.vault"),
  ).toEqual(exit(0));
  expect(project.read("a.vault")).toBe("first\nsecond\n");
  for (const name of ["a", "b"]) expect(project.git("cat-file", "blob", `HEAD:${name}.vault`)).toMatch(/^\0GITCRYPT/);
  expect(project.git("status", "--porcelain")).toBe("");
});

test("a filter works whose settings, attributes and key are all in the git folder", async () => {
  const project = aProject();
  project.sh(`echo n-za-m > .git/scramble.key; echo '*.vault filter=scramble' > .git/info/attributes
    git config filter.scramble.clean 'tr a-z $(cat "$(git rev-parse --git-dir)/scramble.key")'
    git config filter.scramble.smudge "$(git config filter.scramble.clean)"
    echo abc > a.vault; git add -A; git commit -qm Secret`);

  expect(await project.run("echo def >> a.vault", "grep abc a.vault && grep def a.vault")).toEqual(exit(0));
  expect(project.git("cat-file", "blob", "HEAD:a.vault")).toBe("nop\nqrs");
});

test("files in Git LFS reach the agent and the gates, and the agent cannot prune the user's", async () => {
  const project = aProject();
  project.sh(`git lfs install --local; mkdir art; cd art; git lfs track '*.bin'; echo large > a.bin
    git add -A; git commit -qm Art`);

  const script = 'cp art/a.bin copy; git lfs prune --force; rm -rf "$(git rev-parse --git-common-dir)/lfs"';
  expect(await project.run(script, "grep large art/a.bin && grep large copy")).toEqual(exit(0));
  expect(project.sh("git lfs fsck")).toContain("OK");
});

test("a file that the agent adds to Git LFS reaches the user's store and the gates", async () => {
  const project = aProject();
  project.sh("git lfs install --local; mkdir art; cd art; git lfs track '*.bin'; git add -A; git commit -qm Art");

  expect(await project.run("echo large > art/new.bin", "grep large art/new.bin")).toEqual(exit(0));
  expect(project.git("cat-file", "blob", "HEAD:art/new.bin")).toContain("oid sha256:");
  expect(project.read("art/new.bin")).toBe("large\n");
});

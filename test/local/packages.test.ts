import { expect, test } from "vitest";
import { aProject, exit } from "./project.ts";

const refusal = (words) => ({ code: 1, stderr: expect.stringMatching(new RegExp(`${words}[^]*\`setup\``)) });

test("an edit in node_modules reaches neither the user's copy nor the gates'", async () => {
  const project = aProject({ ".gitignore": "node_modules/\n" });
  project.write("node_modules/left-pad/index.js", "padded");

  const script = "printf patched > node_modules/left-pad/index.js; touch made";
  expect(await project.run(script, "grep patched node_modules/left-pad/index.js")).toEqual(exit(2));
  expect(project.read("node_modules/left-pad/index.js")).toBe("padded");
});

test("packages are copied once, and every kind of link in them leads to the right place", async () => {
  const project = aProject({ ".gitignore": "node_modules\nvendor/\n", "own/value": "old" });
  project.sh(`mkdir -p ../store/.pnpm/a/node_modules ../store/.bin ../sibling vendor/composer; ln -s ../store node_modules
    echo outside > ../sibling/value; ln -s ../sibling ../store/sibling; ln -s "$PWD/own" ../store/.pnpm/a/node_modules/own
    ln -s "$PWD/own" ../global; ln -s ../global ../store/linked; echo "cat '$PWD/own/value'" > ../store/.bin/shim
    echo 'cat "$(dirname "$(realpath "$0")")/../../own/value"' > vendor/composer/autoload`);
  const read = `cd node_modules; cat .pnpm/a/node_modules/own/value linked/value; sh .bin/shim; sh ../vendor/composer/autoload; cat sibling/value`;
  const agent = project.agent(`printf $N > own/value; echo $N >> node_modules/uses; cp node_modules/uses "$OUT/uses"`);

  const gate = `--verify=(${read}) > $HOME/found`;
  expect(await project.ralph("run", "Do it", ...agent, gate, "--review=never", "--iterations=2")).toEqual(exit(0));
  expect(project.seen("found")).toBe("2222outside\n");
  expect(project.seen("uses")).toBe("1\n2\n");
});

/** A virtual environment as `pip install -e .` leaves it, with a launcher named `show`. */
const editableInstall = (venv) => `python3 -m venv --without-pip ${venv}; python="$(cd ${venv}; pwd)/bin/python"
  echo "$PWD/src" > "$($python -c 'import site; print(site.getsitepackages()[0])')/__editable__.app.pth"
  printf '#!%s\\nimport app; print(app.value)\\n' "$python" > ${venv}/bin/show; chmod +x ${venv}/bin/show`;

test.each([".venv", "../elsewhere"])("an active virtual environment in %s is the clone's own", async (venv) => {
  const project = aProject({ ".gitignore": ".venv\n__pycache__\n", "src/app.py": "value = 'old'" });
  project.sh(editableInstall(venv));
  project.env.VIRTUAL_ENV = project.sh(`cd ${venv}; pwd`);
  project.env.PATH = `${project.env.VIRTUAL_ENV}/bin:${project.env.PATH}`;
  // With the branch not checked out, the user's files keep the old value.
  const script = `echo "value = 'newer'" > src/app.py; show > "$OUT/shown"; git -C '${project.dir}' switch -qc other
    touch "$(python -c 'import site; print(site.getsitepackages()[0])')/installed.py"`;

  expect(await project.run(script, "show | grep newer && ! python -c 'import installed'")).toEqual(exit(0));
  expect(project.seen("shown")).toBe("newer\n");
  expect(project.sh(`find ${venv}/ -name installed.py`)).toBe("");
});

test("where no copy can be right, Ralph asks for setup before any agent runs", async () => {
  const project = aProject({ ".gitignore": "env/\n", "pyproject.toml": "" });
  project.sh(`site=$(python3 -m site --user-site || true); mkdir -p $site; echo $PWD > $site/app.pth`);
  expect(await project.run("touch made", "true")).toMatchObject(refusal("app.pth"));

  project.write("env/conda-meta/history", "");
  expect(await project.run("touch made", "true")).toMatchObject(refusal("conda"));
  expect(project.runs()).toEqual([]);
});

test("work that changes the dependencies is not judged with the old packages", async () => {
  const project = aProject({ ".gitignore": "node_modules/\n", "package.json": '{"dependencies": {"left-pad": "1"}}' });
  project.write("node_modules/left-pad/index.js", "");

  expect(await project.run("echo {} > package.json", "test -e node_modules/left-pad")).toEqual(exit(3, "`setup`"));
  project.write(".github/ralph.yml", "setup: mkdir -p node_modules/left-pad\n");
  expect(await project.ralph("resume")).toEqual(exit(0));
  expect(project.runs()).toHaveLength(1);
});

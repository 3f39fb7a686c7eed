import fc from "fast-check";
import { execFileSync } from "node:child_process";

// Random repositories and edits, as shell scripts, and what git itself makes of them.

const PATHS = [
  "a.txt",
  "b.dat",
  "c.vault",
  "d.w",
  "src/a.txt",
  "src/c.vault",
  "src/lib/u.sh",
  "lib/é 1.txt",
  "run.log",
];
const PATTERNS = ["*", "*.txt", "*.dat", "*.sh", "src/**", "a.txt"];
const ATTRIBUTES = ["text", "-text", "text=auto", "eol=crlf", "text eol=lf", "ident", "binary"];
const IGNORES = ["*.log", "lib/", "/lib", "src/*", "!*.txt", "*.dat", "!src/lib/"];
const SETTINGS = ["autocrlf true", "autocrlf input", "eol crlf", "fileMode false", "symlinks false", "safecrlf warn"];
/** Each has an even number of bytes, and so is also UTF-16. */
const CONTENTS = [
  "one\\n",
  "two\\r\\nlf\\n",
  "crlf\\r\\nno\\r\\n",
  "$Id: 1 $\\r\\n",
  "\\0\\1\\r\\n",
  "h\\0i\\0\\n\\0",
  "",
];
const ROT13 = "tr a-z n-za-m";

const one = (values) => fc.constantFrom(...values);
const some = (arbitrary, minLength, maxLength) =>
  fc.array(arbitrary, { minLength, maxLength, size: "max" }).map((lines) => lines.join("\n"));
const script = (parts, text) => fc.tuple(...parts).map((values) => text(...values));
const makeWayFor = (path) => `mkdir -p "$(dirname '${path}')" && rm -rf '${path}'`;

const path = one(PATHS);
const write = script([path, one(CONTENTS)], (to, content) => `${makeWayFor(to)} && printf '${content}' > '${to}'`);
const link = path.map((to) => `${makeWayFor(to)} && ln -s README.md '${to}'`);
const attribute = fc.oneof(
  script([one(PATTERNS), one(ATTRIBUTES)], (pattern, value) => `${pattern} ${value}`),
  one(["*.vault filter=scramble", "*.w working-tree-encoding=UTF-16LE", "*.vault -filter"]),
);
const append = (line, files) =>
  script([line, one(files)], (text, to) => `mkdir -p "$(dirname ${to})" && echo '${text}' >> ${to}`);
const edit = fc.oneof(
  { weight: 5, arbitrary: write },
  link,
  path.map((to) => `rm -rf '${to}'`),
  path.map((to) => `test -f '${to}' && chmod +x '${to}'`),
  script(
    [path, path],
    (from, to) => `test -f '${from}' && test '${from}' != '${to}' && ${makeWayFor(to)} && mv '${from}' '${to}'`,
  ),
  one([
    "rm -rf src; echo file > src",
    "rm -rf a.txt; mkdir a.txt; echo in > a.txt/in",
    "git add -A",
    "git add -f run.log",
  ]),
  append(one(IGNORES), [".gitignore", "src/.gitignore"]),
  // Whether git reads a file again that has only new rules depends on its age, unless it is touched.
  append(attribute, [".gitattributes", "src/.gitattributes"]).map(
    (line) => `${line}; find . -name .git -prune -o -type f -exec touch -t 200101010000 {} +`,
  ),
);
const setting = fc.oneof(
  one(SETTINGS).map((value) => `git config core.${value}`),
  append(attribute, [".git/info/attributes"]),
  append(one(IGNORES), [".git/info/exclude"]),
);

const FRESH_CHECKOUT = "git rm -rfq .; git reset -q --hard";

/** `prepare` turns a repository into the case's, and `edits` is the agent. On GitHub only what is committed counts. */
export const randomWork = ({ withSettings }) =>
  fc
    .record({
      settings: some(setting, 0, withSettings ? 3 : 0),
      hasFilter: withSettings ? one([true, true, true, false]) : fc.constant(false),
      rules: some(
        fc.oneof(append(attribute, [".gitattributes", "src/.gitattributes"]), append(one(IGNORES), [".gitignore"])),
        1,
        6,
      ),
      files: some(fc.oneof({ weight: 8, arbitrary: write }, link), 3, 8),
      edits: some(edit, 2, 7),
    })
    .map(({ settings, hasFilter, rules, files, edits }) => ({
      hasFilter,
      prepare: [
        hasFilter ? `git config filter.scramble.clean '${ROT13}'; git config filter.scramble.smudge '${ROT13}'` : "",
        settings,
        rules,
        files,
        `git add -A; git commit -qm files --allow-empty; git clean -fdxq; ${FRESH_CHECKOUT}`,
        `git add --renormalize .; git commit -qm normalise --allow-empty; ${FRESH_CHECKOUT}`,
      ].join("\n"),
      edits: `exec 2> /dev/null\n${edits}\necho changed >> README.md`,
    }));

export const sh = (script, cwd, env) =>
  execFileSync("sh", ["-c", script], { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();

/** The tree from `git add -A && git write-tree` after the edits, in a copy of `dir`. Empty when git refuses them. */
export const treeByGit = (dir, edits, env) =>
  sh(
    `cp -R '${dir}' '${dir}.copy'; cd '${dir}.copy'; git status > /dev/null; (${edits}); git add -A && git write-tree; true`,
    dir,
    env,
  );

/** The reasons for which Ralph may refuse the case. */
export function reasonsFor({ prepare, edits, hasFilter }, tree) {
  const reasons = [
    !tree && "git add failed",
    /filter=/.test(prepare + edits) && !hasFilter && "needs the filter `scramble`",
    /filter=/.test(prepare + edits) &&
      /mv '[^']*vault|filter|rm -rf src;/.test(edits) &&
      "takes the filter `scramble` off",
  ];
  return new RegExp(reasons.filter(Boolean).join("|") || "no reason at all");
}

import { ciRuns, gatesForAnyPath, type Detector } from "./stack.ts";

export const rust: Detector = (folder, ci) => {
  const manifest = folder.read("Cargo.toml");
  if (manifest === undefined) return undefined;
  const scope = /^\[workspace\]/m.test(manifest) ? " --workspace" : "";
  const denies = ci.commands.some((line) => line.includes("clippy") && /-D ?warnings/.test(line));
  // With no name, rustup installs what the project's own file asks for.
  const install = folder.first("rust-toolchain.toml", "rust-toolchain") ? "" : " stable --no-self-update";
  const place = folder.prefix && `\n  working-directory: ${folder.prefix}`;
  return {
    name: "Rust",
    programs: /\bcargo /,
    toolchain: [`- run: rustup toolchain install${install} && rustup component add clippy rustfmt${place}`],
    setup: [folder.has("Cargo.lock") ? "cargo fetch --locked" : "cargo fetch"],
    gates: gatesForAnyPath([
      ciRuns(ci, "cargo fmt") && "cargo fmt --all --check",
      ciRuns(ci, "cargo clippy") && `cargo clippy${scope}${denies ? " -- -D warnings" : ""}`,
      `cargo test${scope}`,
    ]),
  };
};

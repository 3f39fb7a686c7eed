import type { Candidate } from "../../controller/adopt.ts";
import { LABEL } from "../names.ts";
import type { Repository } from "../repository.ts";
import { ledgerIndexOf } from "../state/ledger-index.ts";
import { listOpenPulls } from "./pulls.ts";

/** Each costs three reads in every sweep, until it is taken on or closed. */
const MAX_CANDIDATES = 30;

/** GitHub ignores the letter case of logins. */
export const isListed = (logins: readonly string[], login: string): boolean =>
  logins.some((listed) => listed.replace(/^@/, "").toLowerCase() === login.toLowerCase());

/** The newest pull requests by these authors, on branches that Ralph may push to. */
export async function adoptablePulls(repository: Repository, authors: string[]): Promise<Candidate[]> {
  const index = ledgerIndexOf(repository);
  const [pulls, { defaultBranch }] = await Promise.all([listOpenPulls(repository), repository.info(), index.refresh()]);
  return pulls
    .filter(({ author, from }) => isListed(authors, author.login) && repository.is(from))
    .filter(({ branch }) => branch !== defaultBranch && !branch.startsWith("ralph/"))
    .filter(({ number, labels }) => !labels.includes(LABEL) && !index.has(String(number)))
    .slice(0, MAX_CANDIDATES)
    .map(({ number, author, title, head }) => ({
      id: { repo: repository.name, key: String(number) },
      author: author.login,
      title,
      head,
    }));
}

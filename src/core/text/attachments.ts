const GITHUB = "https://github.com";
/** Where github.com keeps attachments. The buckets are named in full, since anyone can make one with a like name. */
const STORAGE = [
  "https://user-images.githubusercontent.com/",
  "https://private-user-images.githubusercontent.com/",
  "https://objects.githubusercontent.com/github-production-repository-file-5c1aeb/",
  "https://github-production-repository-file-5c1aeb.s3.amazonaws.com/",
  "https://github-production-user-asset-6210df.s3.amazonaws.com/",
];
const ON_SERVER = /^\/(?:user-attachments\/(?:assets|files)|[\w.-]+\/[\w.-]+\/(?:assets|files)\/\d+)\/[^/]/;
/** An Enterprise Server keeps them under `/storage`, or on its `media` subdomain. */
const IN_STORAGE = /^(?:\/storage)?\/\w+\/\d+\/files\/[^/]/;

const ADDRESS = /https?:\/\/[^\s<>"'`()[\]|]{1,2000}/g;
const MAX_ADDRESSES = 50;

/** Whether `server`, an origin such as `https://github.com`, or github.com itself serves an attachment there. */
export function isAttachment({ href, origin, pathname }: URL, server: string): boolean {
  if (STORAGE.some((start) => href.startsWith(start))) return true;
  if (ON_SERVER.test(pathname)) return origin === server || origin === GITHUB;
  return IN_STORAGE.test(pathname) && server !== GITHUB && origin.replace("://media.", "://") === server;
}

/** The addresses in a text that would be attachments if their host were the server, which only the worker knows. */
export function attachmentsIn(text: string): string[] {
  const addresses = new Set(text.match(ADDRESS)?.map((address) => address.replace(/[.,:;!?*]{1,9}$/, "")));
  const mayBe = (url: URL) => isAttachment(url, url.origin.replace("://media.", "://"));
  return [...addresses].filter((address) => URL.canParse(address) && mayBe(new URL(address))).slice(0, MAX_ADDRESSES);
}

import { signedLink } from "../http/attachments.ts";
import { authorize } from "../state/access.ts";
import { requireFields } from "../state/errors.ts";
import { Reply, route } from "./route.ts";

export const markdownRoutes = [
  // Only images are rendered. Of the attachments of the `context`, GitHub signs the images, and no other file.
  route("POST /markdown", "anyone", ({ hub, actor, body }) => {
    requireFields(body, "text");
    const repo = body.mode === "gfm" ? hub.repos.get(body.context?.toLowerCase()) : undefined;
    if (repo) authorize(repo, actor, "contents:read");
    const html = body.text.replace(/!\[[^\]]*\]\(([^)\s]+)\)/g, (_, address) => {
      const id = address.replace(`${hub.origin}/user-attachments/assets/`, "");
      const source = repo && hub.attachments.get(id)?.repo === repo ? signedLink(hub, id) : address;
      return `<img src="${source.replaceAll("&", "&amp;")}" alt="">`;
    });
    return new Reply(200, Buffer.from(`<p>${html}</p>`), { "content-type": "text/html;charset=utf-8" });
  }),
];

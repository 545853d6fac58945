// Serves a folder on loopback as the releases of acme/sweeplint, with a subfolder for each tag, and prints its address.
// Like GitHub, the server redirects each download.
// The server is also a registry that has no image, and that is down for the repositories under down/.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

const server = createServer(async (request, response) => {
  if (request.url === "/v2/") return response.end();
  if (request.url.startsWith("/v2/down/")) return response.writeHead(503).end();
  const [, route, asset] = request.url.match(/^\/(acme\/sweeplint\/releases\/download|assets)\/(v[\w.-]+\/\w[\w-]*)$/) ?? [];
  if (route && route !== "assets") return response.writeHead(302, { location: `/assets/${asset}` }).end();
  const content = route && (await readFile(`${process.argv[2]}/${asset}`).catch(() => null));
  response.writeHead(content ? 200 : 404).end(content ?? "Not Found");
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));

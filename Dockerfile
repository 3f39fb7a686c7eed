# The App. dist/ is a committed bundle with no dependencies, so there is nothing to install or compile.
FROM node:24-slim
WORKDIR /app
COPY dist/cli*.js dist/package.json dist/licenses.txt ./
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000
USER node
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1), () => process.exit(1))"]
CMD ["node", "cli.js", "serve"]

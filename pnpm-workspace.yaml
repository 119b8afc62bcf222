packages:
  - packages/*
  - apps/*
  - tools/*
  - examples/*
  - bench

engineStrict: true

catalog:
  "@modelcontextprotocol/sdk": ^1.32.3
  execa: ^9.6.1
  zod: ^4.6.7

overrides:
  # The MCP SDK also accepts version 2, which needs Node 22.
  "@hono/node-server": ^1.19.9
  # Temporal's SDK takes 276 MB, so a clone gets it only from `npm run install:temporal`.
  "@temporalio/activity": "-"
  "@temporalio/client": "-"
  "@temporalio/worker": "-"
  "@temporalio/workflow": "-"

ignoredBuiltDependencies:
  - esbuild

ignoredOptionalDependencies:
  # 300 MB of Claude Code. Tests use only the SDK's library.
  - "@anthropic-ai/claude-agent-sdk-*"
  # Only for Shift-Tab on Windows, and the bundle could not carry it.
  - koffi

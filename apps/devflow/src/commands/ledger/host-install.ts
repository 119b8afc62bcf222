import { estimateTokens } from "@devflow/core/tokens";
import { DENIAL_TEXT, decideEdit, type GatePolicy, NUDGE_TEXT } from "@devflow/hook-cli/gate";
import { ASK_FROM_TOKENS, COMPACT_AT_TOKENS, INSTALL_TOKENS } from "@devflow/hosts/figures";
import type { EditGate, HostInstall } from "@devflow/ledger/analyze";

/** Claude counts more tokens for a text than our estimate does. */
const PROVIDER_COUNT = 1.3;
/** The host's own wrapping of a hook's message. */
const MESSAGE_FRAME_TOKENS = 25;

export function editGate(policy?: Partial<GatePolicy>): EditGate {
  return {
    decide: (run) => decideEdit(run, policy),
    nudgeTokens: MESSAGE_FRAME_TOKENS + estimateTokens(NUDGE_TEXT),
    denialTokens: MESSAGE_FRAME_TOKENS + estimateTokens(DENIAL_TEXT),
  };
}

/** What `devflow init` installs by default, as replay charges it. */
export const HOST_INSTALL: HostInstall = {
  fixedTokens: INSTALL_TOKENS * PROVIDER_COUNT,
  compactAtTokens: COMPACT_AT_TOKENS,
  askFromTokens: { "claude-code": ASK_FROM_TOKENS },
  gate: editGate(),
};

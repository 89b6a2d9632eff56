const USUAL_TOKENS = 8000;
/** Codex cuts the middle out of a reply of over 10,000 bytes, and VS Code moves one of over 8,192 into a file. */
const SHORT_TOKENS = 2500;
const TAKES_SHORT_REPLIES = /^codex|^visual studio code|^code - oss|^vscodium/i;

/** The size of a reply that reaches the model whole, by the name that the client gives itself. */
export const replyTokensFor = (client = ''): number => (TAKES_SHORT_REPLIES.test(client) ? SHORT_TOKENS : USUAL_TOKENS);

/** These change no file. Any other tool may, as those of MCP servers have names of their own. */
export const READING_TOOL =
	/^(read|glob|grep|list|lsp|skill|webfetch|websearch|codesearch|todoread|todowrite|question|plan_\w+|invalid)$/;

export const DELEGATING_TOOL = 'task';

export * from './agents/claude-code/transcripts/library.js';
export {LspDiagnosticsRegistry, MAX_PER_FILE, MAX_TOTAL} from './checks/diagnostics/registry.js';
export {EditHistory, type EditHistoryEntry, MAX_STACK_DEPTH} from './history/edit-history.js';
export type {LspDiagnostic, LspFileDiagnostics, Position} from './model/diagnostics.js';
export {formatDiagnosticsBlock, formatDiagnosticsSummary} from './model/words/diagnostics.js';

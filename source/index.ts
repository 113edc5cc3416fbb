export {formatDiagnosticsBlock, formatDiagnosticsSummary} from './diagnostics/format.js';
export {LspDiagnosticsRegistry, MAX_PER_FILE, MAX_TOTAL} from './diagnostics/registry.js';
export type {LspDiagnostic, LspFileDiagnostics, Position} from './diagnostics/types.js';
export {EditHistory, type EditHistoryEntry, MAX_STACK_DEPTH} from './history/edit-history.js';
export * from './transcripts/library.js';

import type {Command} from 'commander';

export function declareTranscriptCommands(_program: Command): void {}

import {BUILT_IN} from './registry.js';

const WELL_KNOWN: Record<string, string> = {
	'.clj': 'clojure',
	'.cs': 'csharp',
	'.dart': 'dart',
	'.erl': 'erlang',
	'.ex': 'elixir',
	'.exs': 'elixir',
	'.fs': 'fsharp',
	'.hs': 'haskell',
	'.ipynb': 'notebook',
	'.java': 'java',
	'.jl': 'julia',
	'.kt': 'kotlin',
	'.lua': 'lua',
	'.ml': 'ocaml',
	'.php': 'php',
	'.rb': 'ruby',
	'.scala': 'scala',
	'.swift': 'swift',
	'.zig': 'zig',
};

const hasAdapter = (extension: string) => BUILT_IN.some(each => !each.isLinter && extension in each.languageIds);

/** By extension, the languages that only a server named by the user can check. */
export const LANGUAGES_WITHOUT_ADAPTER = Object.fromEntries(
	Object.entries(WELL_KNOWN).filter(([extension]) => !hasAdapter(extension)),
);

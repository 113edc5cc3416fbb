import {count} from '../../system/words.js';
import type {Unchecked} from '../problems.js';

/** Such as "3 go files", "tools/a.go" or "tools/a.go and 2 more". */
export function uncheckedFiles({language, files, firstPath}: Unchecked): string {
	if (firstPath === undefined) return count(files, language === 'all' ? 'file' : `${language} file`);
	return files > 1 ? `${firstPath} and ${files - 1} more` : firstPath;
}

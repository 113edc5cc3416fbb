import {count} from '../../system/words.js';
import type {Unchecked} from '../problems.js';

/** Such as "3 go files". */
export const uncheckedAmount = ({language, files}: Pick<Unchecked, 'language' | 'files'>): string =>
	count(files, language === 'all' ? 'file' : `${language} file`);

import {asCount, type Fields} from '../../../../system/fields.js';

/** In ms since the epoch; 0 when the line has no time. */
export const timeOf = ({timestamp}: Fields): number =>
	(typeof timestamp === 'string' ? Date.parse(timestamp) : new Date(asCount(timestamp)).getTime()) || 0;

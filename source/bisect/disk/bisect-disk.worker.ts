/** Takes a share of a bisect's work on the disk to a second core. */
import {serveCalls} from '../../system/worker-calls.js';
import {batchJobs} from './batch-jobs.js';

serveCalls(() => batchJobs);

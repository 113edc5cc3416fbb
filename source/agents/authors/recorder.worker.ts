import {serveCalls} from '../../system/worker-calls.js';
import {createAuthoredRecorder} from './authored-recorder.js';

serveCalls(createAuthoredRecorder);

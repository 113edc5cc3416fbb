import {getEnvironmentData} from 'node:worker_threads';
import {serveCalls} from '../system/worker-calls.js';
import {Browser} from '../transcripts/browser/browser.js';
import type {BrowserEvent} from '../model/transcript-browser.js';

const {claudeDir, root} = getEnvironmentData('transcripts') as {claudeDir: string; root: string};

serveCalls<BrowserEvent>(emit => new Browser(claudeDir, root, emit));

// The file that a worker thread starts from.
import { launchWorker } from "./launch.js";

launchWorker();

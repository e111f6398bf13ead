/** The playable page, which saves in the browser. */
import { showPlayable } from "./playable";
import { SiteStorage } from "./storage";

await showPlayable(new SiteStorage());

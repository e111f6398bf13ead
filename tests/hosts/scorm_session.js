// Sessions of a package's storage with scorm-again's platform, for test_scorm.py.
import { readFileSync } from "node:fs";
import { Scorm12API } from "../../js/node_modules/scorm-again/dist/esm/scorm12.js";
import { Connection } from "../../js/src/page/scorm/api";
import { PlatformStorage } from "../../js/src/page/scorm/storage";

function session({ outline, passMark, cmi, events }) {
  const api = new Scorm12API({ logLevel: 5 });
  api.loadFromJSON(cmi, "cmi");
  const errors = [];
  // As in Moodle, the server is sent only what differs from the last try, even one that failed.
  const [server, values, tried] = [{}, {}, {}];
  let isDown = false;
  const platform = new Connection({
    LMSInitialize: () => api.LMSInitialize(""),
    LMSFinish: () => api.LMSFinish(""),
    LMSGetValue: (element) => api.LMSGetValue(element),
    LMSSetValue(element, value) {
      values[element] = value;
      const reply = api.LMSSetValue(element, value);
      if (reply !== "true") errors.push([element, value]);
      return reply;
    },
    LMSCommit() {
      const news = Object.entries(values).filter(([element, value]) => tried[element] !== value);
      Object.assign(tried, values);
      if (isDown) throw new Error("No network");
      Object.assign(server, Object.fromEntries(news));
      return api.LMSCommit("");
    },
  });
  const storage = new PlatformStorage(platform, outline, passMark);
  const words = events.map((event) => {
    isDown = !!event.isDown;
    event.isRetry ? storage.commit() : storage.report(event);
    return storage.works ? storage.saved : storage.notSaved;
  });
  platform.finish();
  return { server, errors, words, stored: storage.read() };
}

console.log(JSON.stringify(session(JSON.parse(readFileSync(0, "utf8")))));

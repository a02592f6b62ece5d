import assert from "node:assert/strict";
import { test } from "node:test";
import { Requests } from "../js/room/requests.js";

test("a request is doubted after a reconnection only if the server said nothing after it", () => {
  const alerts = [];
  const requests = new Requests(
    () => true,
    (text) => alerts.push(text),
  );
  requests.send({ type: "lock" });
  requests.answered();
  requests.reconnected();
  assert.deepEqual(alerts, []);
  requests.send({ type: "resign" });
  requests.reconnected();
  assert.match(alerts.join(), /may not have arrived/);
});

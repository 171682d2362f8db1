/** Connects each part of the page. */
import { App } from "./app";
import { firstScene } from "./model/maps";
import { connectAddress, readFirstLink } from "./ui/address";
import { connectFiles } from "./ui/files";
import { connectLegend } from "./ui/legend";
import { connectLesson } from "./ui/lesson";
import { complain } from "./ui/message";
import { connectOpenList } from "./ui/open-list";
import { connectSettings } from "./ui/settings";
import { connectSharing } from "./ui/sharing";
import { connectShortcuts } from "./ui/keyboard";
import { Stage } from "./ui/stage";
import { connectTable } from "./ui/table";
import { connectTheme } from "./ui/theme";
import { connectToolbar } from "./ui/toolbar";
import { connectTransport } from "./ui/transport";

async function main(): Promise<void> {
  const link = await readFirstLink();
  const app = new App(link?.scene ?? firstScene());
  connectTheme(app);
  connectLesson(app);
  connectSettings(app);
  connectTable(app);
  connectTransport(app);
  connectOpenList(app);
  // The stage takes the room that the parts above leave, so it is brought up to date after them.
  const stage = new Stage(app);
  connectLegend(app, stage);
  connectToolbar(app, stage);
  connectShortcuts(app, stage);
  connectFiles(app, stage);
  connectSharing(app);
  connectAddress(app, link);
  if (!link) app.demonstrate();
  app.update();
}

addEventListener("error", (event) => {
  if (event.error) complain("Something went wrong", event.error);
});
main().catch((error: unknown) => complain("The page cannot start in this browser", error));

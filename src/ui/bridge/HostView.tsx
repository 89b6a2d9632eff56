import { ProjectFoldersCard } from '../folders/ProjectFoldersCard.tsx';
import { FoldersCard } from './FoldersCard.tsx';
import { HostCard } from './HostCard.tsx';
import { LogCard, SharesCard } from './SharingCards.tsx';

export const HostView = () => (
  <main class="narrow stack loose">
    <h1>Folders and agents</h1>
    <ProjectFoldersCard />
    <HostCard />
    <FoldersCard />
    <SharesCard />
    <LogCard />
  </main>
);

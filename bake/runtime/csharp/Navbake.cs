// navbake's runtime for C#, over the C interface of navbake.h, which says more of each call. Under the zlib licence.
// Points and lengths are in the level's own axes and units; an actor's radius and an agent's speed are in metres. A
// null actor is the one that the graph was baked for. Objects may be disposed of in any order. Any number of threads
// may query a graph at once, but a change needs it to itself, and a planner or a crowd is for one thread.
#nullable enable

using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using static Navbake.Actor;
using static Navbake.Native;

namespace Navbake
{
    public enum EdgeType
    {
        Walk, Stairs, Slope, Door, Wade, Crouch, Jump, Drop, Vault, Ladder, Rope, Swim, Fly, Teleport, Grenade,
    }

    public enum PathStatus { Found, Partial, NoRoute, StartOffGraph, GoalOffGraph, Searching }

    /// <summary>With Sliced, a search only begins, and Planner.Advance goes on with it.</summary>
    [Flags]
    public enum PathOptions { None = 0, Quick = 1, AllowPartial = 2, Coarse = 4, Sliced = 8 }

    public enum Activity { Standing, Planning, Moving, Acting }

    public enum EventKind { Arrived, Action, NoPath, Stuck }

    public struct Vec3
    {
        public double X, Y, Z;

        public Vec3(double x, double y, double z) => (X, Y, Z) = (x, y, z);
    }

    /// <summary>The normal points toward the ground, and is 0 if a ray met nothing.</summary>
    public struct Hit { public Vec3 Position, Normal; public double Distance; }

    /// <summary>The colour is 0xRRGGBB.</summary>
    public struct Vertex { public float X, Y, Z; public uint Colour; }

    public struct AgentState
    {
        public Vec3 Position, Velocity, Aim;
        public Activity Activity;
        public bool Arrived, Stuck;
    }

    /// <summary>What takes more than walking. First and Last are indices into a path's points.</summary>
    public sealed class PathStep
    {
        internal PathStep(RawStep raw)
        {
            (Type, First, Last, Launch, Seconds) = (raw.Type, raw.First, raw.Last, raw.Launch, raw.Seconds);
            (ObjectName, Kind) = (TextAt(raw.Object), TextAt(raw.Kind));
        }

        public readonly EdgeType Type;
        public readonly int First, Last;
        public readonly Vec3 Launch;
        public readonly double Seconds;
        public readonly string ObjectName, Kind;
    }

    public sealed class NavPath
    {
        internal NavPath(PathStatus status, RawPath raw)
        {
            (Status, Length, Cost) = (status, raw.Length, raw.Cost);
            Points = ArrayAt<Vec3>(raw.Points, raw.PointCount);
            Steps = ArrayAt<RawStep>(raw.Steps, raw.StepCount).Select(step => new PathStep(step)).ToArray();
        }

        public readonly PathStatus Status;
        public readonly double Length, Cost;
        public readonly Vec3[] Points;
        public readonly PathStep[] Steps;
    }

    public sealed class CrowdEvent
    {
        internal CrowdEvent(RawEvent raw)
        {
            (Kind, Agent, Position) = (raw.Kind, raw.Agent, raw.Position);
            Step = raw.Kind == EventKind.Action ? new PathStep(raw.Step) : null;
        }

        public readonly EventKind Kind;
        public readonly int Agent;
        public readonly Vec3 Position;
        public readonly PathStep? Step;
    }

    /// <summary>An upright obstacle.</summary>
    public sealed class Shape
    {
        private readonly RawShape raw;
        private readonly Vec3[]? corners;

        private Shape(RawShape raw, Vec3[]? corners = null) => (this.raw, this.corners) = (raw, corners);

        public static Shape Cylinder(Vec3 centreOfBase, double radius, double height) =>
            new(new RawShape { Kind = 0, Position = centreOfBase, Radius = radius, Height = height });

        public static Shape Box(Vec3 centre, Vec3 halfSize, double degrees = 0) =>
            new(new RawShape { Kind = 1, Position = centre, Half = halfSize, Degrees = degrees });

        public static Shape Prism(Vec3[] convexBase, double height) =>
            new(new RawShape { Kind = 2, CornerCount = convexBase.Length, Height = height }, convexBase.ToArray());

        internal int With(Func<RawShape, int> call)
        {
            GCHandle pin = GCHandle.Alloc(corners, GCHandleType.Pinned);
            RawShape pinned = raw;
            pinned.Corners = pin.AddrOfPinnedObject();
            try { return Check(call(pinned)); }
            finally { pin.Free(); }
        }
    }

    /// <summary>A graph could not be loaded, a tile is damaged, or memory ran out.</summary>
    public sealed class NavbakeException : Exception { public NavbakeException(string message) : base(message) { } }

    public abstract class NavbakeHandle : SafeHandle
    {
        private protected NavbakeHandle() : base(IntPtr.Zero, true) { }
        private protected NavbakeHandle(IntPtr created) : this() =>
            SetHandle(created != IntPtr.Zero ? created : throw NoMemory());

        public override bool IsInvalid => handle == IntPtr.Zero;
        protected sealed override bool ReleaseHandle() { Free(); return true; }
        private protected abstract void Free();
    }

    /// <summary>Who asks. A bias multiplies a cost by 0.001 to 1e6, and an infinite one forbids.</summary>
    public sealed class Actor : NavbakeHandle
    {
        // A null SafeHandle cannot be marshalled, but one that holds a null pointer can.
        private static readonly Actor Baked = new();

        private Actor() { }
        public Actor(double radius)
            : base(navbake_actor_new(radius >= 0 ? radius : throw new ArgumentOutOfRangeException(nameof(radius)))) { }

        public void SetBias(EdgeType type, double bias) => Check(navbake_actor_set_bias(this, type, bias));
        public void SetAreaBias(string area, double bias) => Check(navbake_actor_set_area_bias(this, Utf8(area), bias));

        internal static Actor OrBaked(Actor? actor) => actor ?? Baked;
        private protected override void Free() => navbake_actor_free(handle);
    }

    /// <summary>A query gives null if its first point is off the graph or it has no answer.</summary>
    public sealed class NavGraph : NavbakeHandle
    {
        private delegate IntPtr Loader(RawOptions options, byte[] error, UIntPtr errorSize);
        private IntPtr bytes; // the pack of a graph that streams from memory

        private NavGraph(IntPtr created) : base(created) { }

        /// <summary>A null method or agent is the first in the file. One that streams has no tile loaded yet.</summary>
        public static NavGraph LoadFile(string path, string? method = null, string? agent = null, bool streams = false)
            => Load(method, agent, streams, (how, error, size) => navbake_load_file(Utf8(path), how, error, size));

        /// <summary>The same from a file's bytes, which are copied.</summary>
        public static NavGraph Load(byte[] pack, string? method = null, string? agent = null, bool streams = false)
        {
            IntPtr copy = CopyOf(pack ?? throw new ArgumentNullException(nameof(pack)));
            try
            {
                NavGraph graph = Load(method, agent, streams,
                    (how, error, size) => navbake_load(copy, (UIntPtr)pack.Length, how, error, size));
                if (streams) (graph.bytes, copy) = (copy, IntPtr.Zero);
                return graph;
            }
            finally { Marshal.FreeHGlobal(copy); }
        }

        private static NavGraph Load(string? method, string? agent, bool streams, Loader load)
        {
            if (navbake_abi_version() != AbiVersion) throw new NavbakeException("the library is of another version");
            var options = new RawOptions { Streams = Flag(streams) };
            try
            {
                options.Method = CopyOf(Utf8(method));
                options.Agent = CopyOf(Utf8(agent));
                byte[] error = new byte[1024];
                IntPtr created = load(options, error, (UIntPtr)error.Length);
                if (created != IntPtr.Zero) return new NavGraph(created);
                throw new NavbakeException(Encoding.UTF8.GetString(error, 0, Array.IndexOf(error, (byte)0)));
            }
            finally
            {
                Marshal.FreeHGlobal(options.Method);
                Marshal.FreeHGlobal(options.Agent);
            }
        }

        /// <summary>As in a graph file, such as "jump".</summary>
        public static string NameOf(EdgeType type) => TextAt(navbake_edge_type_name(type));

        public int TileCount => Check(navbake_tile_count(this));
        /// <summary>Gives whether the tile is loaded.</summary>
        public bool GetTileBounds(int tile, out Vec3 lo, out Vec3 hi) =>
            Ask(navbake_tile_bounds(this, tile, out lo, out hi));
        /// <summary>Gives whether the tile came or went.</summary>
        public bool SetTileLoaded(int tile, bool loaded) => Ask(navbake_set_tile_loaded(this, tile, Flag(loaded)));
        /// <summary>Gives the number of tiles that came or went.</summary>
        public int SetSectorLoaded(string sector, bool loaded) =>
            Check(navbake_set_sector_loaded(this, Utf8(sector), Flag(loaded)));

        public Vec3? Locate(Vec3 point, Actor? actor = null) =>
            Ask(navbake_locate(this, point, OrBaked(actor), out Vec3 found)) ? found : null;
        public Vec3? GroundUnder(Vec3 point) => Ask(navbake_ground_under(this, point, out Vec3 found)) ? found : null;
        public Hit? Raycast(Vec3 from, Vec3 to, Actor? actor = null) =>
            Ask(navbake_raycast(this, from, to, OrBaked(actor), out Hit hit)) ? hit : null;
        public Vec3? MoveAlongGround(Vec3 from, Vec3 to, Actor? actor = null) =>
            Ask(navbake_move_along_ground(this, from, to, OrBaked(actor), out Vec3 found)) ? found : null;
        public Hit? NearestWall(Vec3 point, double reach, Actor? actor = null) =>
            Ask(navbake_nearest_wall(this, point, reach, OrBaked(actor), out Hit hit)) ? hit : null;
        public Vec3? RandomPointNear(Vec3 point, double reach, uint seed, Actor? actor = null) =>
            Ask(navbake_random_point_near(this, point, reach, seed, OrBaked(actor), out Vec3 found)) ? found : null;

        /// <summary>The triangles of the ground in a box, or with lines its edges, links and obstacles.</summary>
        public Vertex[] Draw(Vec3 lo, Vec3 hi, bool lines = false, Actor? actor = null)
        {
            var vertices = new Vertex[Check(navbake_draw(this, lo, hi, OrBaked(actor), Flag(lines), null, 0))];
            Check(navbake_draw(this, lo, hi, OrBaked(actor), Flag(lines), vertices, vertices.Length));
            return vertices;
        }

        /// <summary>Of a door, another object or a named area. Gives whether the name is known.</summary>
        public bool SetOpen(string name, bool open) => Ask(navbake_set_open(this, Utf8(name), Flag(open)));
        public int AddObstacle(Shape shape) => shape.With(raw => navbake_add_obstacle(this, raw));
        public bool MoveObstacle(int obstacle, Shape shape) =>
            shape.With(raw => navbake_move_obstacle(this, obstacle, raw)) > 0;
        public bool RemoveObstacle(int obstacle) => Ask(navbake_remove_obstacle(this, obstacle));
        public int AddCostArea(Vec3 lo, Vec3 hi, double surcharge) =>
            Check(navbake_add_cost_area(this, lo, hi, surcharge));
        public bool RemoveCostArea(int area) => Ask(navbake_remove_cost_area(this, area));
        /// <summary>While deferred, obstacles and cost areas cut the ground only in CutGround.</summary>
        public void DeferCutting(bool defers) => Check(navbake_defer_cutting(this, Flag(defers)));
        /// <summary>Gives whether no polygon is left waiting.</summary>
        public bool CutGround(uint mostPolygons) => Ask(navbake_cut_ground(this, mostPolygons));

        private protected override void Free()
        {
            navbake_graph_free(handle);
            Marshal.FreeHGlobal(bytes);
        }
    }

    public sealed class Planner : NavbakeHandle
    {
        private bool isSearching;

        public Planner(NavGraph graph) : base(navbake_planner_new(graph)) { }

        /// <summary>Where sectors overlap, names those in which later paths start and end. Null is any.</summary>
        public void SetSectors(string? from, string? to) =>
            Check(navbake_planner_set_sectors(this, Utf8(from), Utf8(to)));

        public NavPath FindPath(Vec3 from, Vec3 to, Actor? actor = null, PathOptions options = PathOptions.None) =>
            Read(navbake_find_path(this, from, to, OrBaked(actor), options, out RawPath path), path);

        // The steps of a finished path may lie in a tile that has been dropped since, so it is not read again.
        public NavPath Advance(uint mostExpanded) => isSearching
            ? Read(navbake_advance_path(this, mostExpanded, out RawPath path), path)
            : throw new InvalidOperationException("no search is under way");

        /// <summary>Whether there is a path, with no search.</summary>
        public bool Reaches(Vec3 from, Vec3 to, Actor? actor = null) =>
            Ask(navbake_reaches(this, from, to, OrBaked(actor)));

        private NavPath Read(int status, RawPath raw)
        {
            var path = new NavPath((PathStatus)Check(status), raw);
            isSearching = path.Status == PathStatus.Searching;
            GC.KeepAlive(this); // it owns the memory that was read
            return path;
        }

        private protected override void Free() => navbake_planner_free(handle);
    }

    /// <summary>A method that takes an agent gives false or null if it is not there.</summary>
    public sealed class Crowd : NavbakeHandle
    {
        public Crowd(NavGraph graph) : base(navbake_crowd_new(graph)) { }

        /// <summary>Gives an id. One that waits for actions stops at each link and door until FinishAction.</summary>
        public int Add(Vec3 place, double speed = 3.5, Actor? actor = null, bool waitsForActions = false) =>
            Check(navbake_crowd_add(this, place, OrBaked(actor), speed, Flag(waitsForActions)));
        public bool Remove(int agent) => Ask(navbake_crowd_remove(this, agent));
        public bool Seek(int agent, Vec3 goal) => Ask(navbake_crowd_seek(this, agent, new[] { goal }));
        public bool Stand(int agent) => Ask(navbake_crowd_seek(this, agent, null));
        public bool SetSpeed(int agent, double speed) => Ask(navbake_crowd_set_speed(this, agent, speed));
        public bool SetVelocity(int agent, Vec3 velocity) => Ask(navbake_crowd_set_velocity(this, agent, velocity));
        public bool MoveTo(int agent, Vec3 place) => Ask(navbake_crowd_move_to(this, agent, place));
        public bool TakeOver(int agent) => Ask(navbake_crowd_take_over(this, agent));
        public bool FinishAction(int agent) => Ask(navbake_crowd_finish_action(this, agent));
        public AgentState? StateOf(int agent) =>
            Ask(navbake_crowd_agent(this, agent, out AgentState state)) ? state : null;

        /// <summary>At most a second.</summary>
        public CrowdEvent[] Step(double seconds)
        {
            int count = Check(navbake_crowd_step(this, seconds));
            CrowdEvent[] events = count == 0 ? Array.Empty<CrowdEvent>() : new CrowdEvent[count];
            for (int i = 0; i < count; i++)
            {
                Check(navbake_crowd_event(this, i, out RawEvent raw));
                events[i] = new CrowdEvent(raw);
            }
            GC.KeepAlive(this); // it owns the text that was read
            return events;
        }

        private protected override void Free() => navbake_crowd_free(handle);
    }

    internal static class Native
    {
        internal const int AbiVersion = 1;
        private const string Library = "navbake";
        private const CallingConvention C = CallingConvention.Cdecl;

        internal struct RawOptions { public IntPtr Method, Agent; public int Streams; }

        internal struct RawShape
        {
            public Vec3 Position, Half;
            public double Degrees, Radius, Height;
            public int Kind, CornerCount;
            public IntPtr Corners;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct RawStep
        {
            public Vec3 Launch;
            public double Seconds;
            public EdgeType Type;
            public int First, Last;
            public IntPtr Object, Kind;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct RawPath
        {
            public double Length, Cost;
            public IntPtr Points, Steps;
            public int PointCount, StepCount;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct RawEvent { public Vec3 Position; public EventKind Kind; public int Agent; public RawStep Step; }

        internal static int Check(int result) => result switch
        {
            >= 0 => result,
            -1 => throw new ArgumentException("a value is out of range, a name unknown, or a place off the graph"),
            -2 => throw new NavbakeException("a tile could not be read"),
            _ => throw NoMemory(),
        };

        internal static bool Ask(int result) => Check(result) > 0;
        internal static int Flag(bool value) => value ? 1 : 0;
        internal static NavbakeException NoMemory() => new("memory ran out");

        // Done by hand, since the default marshalling of strings on Windows is not UTF-8.
        internal static byte[]? Utf8(string? text) => text == null ? null
            : text.Contains('\0') ? throw new ArgumentException("a name cannot hold a NUL")
            : Encoding.UTF8.GetBytes(text + '\0');

        internal static string TextAt(IntPtr text)
        {
            int length = 0;
            while (text != IntPtr.Zero && Marshal.ReadByte(text, length) != 0) length++;
            byte[] bytes = new byte[length];
            if (length > 0) Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        internal static T[] ArrayAt<T>(IntPtr at, int count) where T : struct =>
            Enumerable.Range(0, count).Select(i => Marshal.PtrToStructure<T>(at + i * Marshal.SizeOf<T>())).ToArray();

        internal static IntPtr CopyOf(byte[]? bytes)
        {
            if (bytes == null) return IntPtr.Zero;
            IntPtr copy = Marshal.AllocHGlobal(bytes.Length);
            Marshal.Copy(bytes, 0, copy, bytes.Length);
            return copy;
        }

        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_abi_version();
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr navbake_edge_type_name(EdgeType type);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr navbake_load(IntPtr bytes, UIntPtr size, in RawOptions options,
            [Out] byte[] error, UIntPtr errorSize);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr navbake_load_file(byte[]? path, in RawOptions options, [Out] byte[] error,
            UIntPtr errorSize);
        [DllImport(Library, CallingConvention = C)]
        public static extern void navbake_graph_free(IntPtr graph);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_tile_count(NavGraph graph);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_tile_bounds(NavGraph graph, int tile, out Vec3 lo, out Vec3 hi);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_set_tile_loaded(NavGraph graph, int tile, int loaded);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_set_sector_loaded(NavGraph graph, byte[]? sector, int loaded);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr navbake_actor_new(double radius);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_actor_set_bias(Actor actor, EdgeType type, double bias);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_actor_set_area_bias(Actor actor, byte[]? area, double bias);
        [DllImport(Library, CallingConvention = C)]
        public static extern void navbake_actor_free(IntPtr actor);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr navbake_planner_new(NavGraph graph);
        [DllImport(Library, CallingConvention = C)]
        public static extern void navbake_planner_free(IntPtr planner);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_planner_set_sectors(Planner planner, byte[]? from, byte[]? to);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_find_path(Planner planner, in Vec3 from, in Vec3 to, Actor actor,
            PathOptions flags, out RawPath path);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_advance_path(Planner planner, uint mostExpanded, out RawPath path);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_reaches(Planner planner, in Vec3 from, in Vec3 to, Actor actor);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_locate(NavGraph graph, in Vec3 point, Actor actor, out Vec3 found);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_ground_under(NavGraph graph, in Vec3 point, out Vec3 found);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_raycast(NavGraph graph, in Vec3 from, in Vec3 to, Actor actor, out Hit hit);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_move_along_ground(NavGraph graph, in Vec3 from, in Vec3 to, Actor actor,
            out Vec3 found);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_nearest_wall(NavGraph graph, in Vec3 point, double reach, Actor actor,
            out Hit hit);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_random_point_near(NavGraph graph, in Vec3 point, double reach, uint seed,
            Actor actor, out Vec3 found);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_draw(NavGraph graph, in Vec3 lo, in Vec3 hi, Actor actor, int lines,
            [Out] Vertex[]? vertices, int capacity);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_set_open(NavGraph graph, byte[]? name, int open);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_add_obstacle(NavGraph graph, in RawShape shape);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_move_obstacle(NavGraph graph, int obstacle, in RawShape shape);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_remove_obstacle(NavGraph graph, int obstacle);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_add_cost_area(NavGraph graph, in Vec3 lo, in Vec3 hi, double surcharge);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_remove_cost_area(NavGraph graph, int area);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_defer_cutting(NavGraph graph, int defers);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_cut_ground(NavGraph graph, uint mostPolygons);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr navbake_crowd_new(NavGraph graph);
        [DllImport(Library, CallingConvention = C)]
        public static extern void navbake_crowd_free(IntPtr crowd);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_crowd_add(Crowd crowd, in Vec3 place, Actor actor, double speed, int waits);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_crowd_remove(Crowd crowd, int agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_crowd_seek(Crowd crowd, int agent, Vec3[]? goal);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_crowd_set_speed(Crowd crowd, int agent, double speed);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_crowd_set_velocity(Crowd crowd, int agent, in Vec3 velocity);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_crowd_move_to(Crowd crowd, int agent, in Vec3 place);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_crowd_take_over(Crowd crowd, int agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_crowd_finish_action(Crowd crowd, int agent);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_crowd_step(Crowd crowd, double seconds);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_crowd_event(Crowd crowd, int index, out RawEvent raw);
        [DllImport(Library, CallingConvention = C)]
        public static extern int navbake_crowd_agent(Crowd crowd, int agent, out AgentState state);
    }
}
